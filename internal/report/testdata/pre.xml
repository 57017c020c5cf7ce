<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="flightgate.pre" tests="9" failures="4" errors="1" time="0.000">
  <testsuite name="flightgate.pre" tests="9" failures="4" errors="1" time="0.000" skipped="2" timestamp="2026-06-01T12:00:00">
    <properties>
      <property name="verdict" value="no-go"></property>
      <property name="headline" value="NO-GO, 1 blocker waived, 1 check skipped by --skip (alerts)"></property>
      <property name="pools" value="worker"></property>
      <property name="cluster.id" value="5f2c"></property>
      <property name="cluster.version" value="4.20.8"></property>
      <property name="flightgate.version" value="v1.0.0"></property>
    </properties>
    <testcase classname="flightgate.pre.workloads" name="drain" time="0.000">
      <failure type="BudgetExhausted" message="3 findings, the first on Pod shop/web-0: PodDisruptionBudget shop/guard-0 allows no disruption">BLOCK  drain/BudgetExhausted: 3 Pods on 3 nodes
     - Pod shop/web-0 on worker-0: PodDisruptionBudget shop/guard-0 allows no disruption
       oc patch poddisruptionbudget guard-0 -n shop --type merge -p &#39;{&#34;spec&#34;: {&#34;minAvailable&#34;: 2}}&#39;
     - Pod shop/web-1 on worker-1: PodDisruptionBudget shop/guard-0 allows no disruption
       oc patch poddisruptionbudget guard-0 -n shop --type merge -p &#39;{&#34;spec&#34;: {&#34;minAvailable&#34;: 2}}&#39;
     - Pod shop/web-2 on worker-2: PodDisruptionBudget shop/guard-0 allows no disruption
       oc patch poddisruptionbudget guard-0 -n shop --type merge -p &#39;{&#34;spec&#34;: {&#34;minAvailable&#34;: 2}}&#39;
</failure>
    </testcase>
    <testcase classname="flightgate.pre.nodes" name="nodes" time="0.000">
      <failure type="NotReady" message="Node worker-1: worker-1 has been NotReady for 3h">BLOCK  nodes/NotReady: Node worker-1
       worker-1 has been NotReady for 3h
       oc describe node worker-1
       Caused by cni/ConfigMissing of Node worker-1
</failure>
    </testcase>
    <testcase classname="flightgate.pre.nodes" name="cni" time="0.000">
      <failure type="ConfigMissing" message="Node worker-1: CRI-O finds no CNI configuration file in /etc/kubernetes/cni/net.d/">BLOCK  cni/ConfigMissing: Node worker-1
       CRI-O finds no CNI configuration file in /etc/kubernetes/cni/net.d/
       oc get pods -n openshift-multus -o wide
       Caused by taints/Impaired of Node worker-1
</failure>
    </testcase>
    <testcase classname="flightgate.pre.nodes" name="taints" time="0.000">
      <failure type="Impaired" message="Node worker-1: worker-1 has carried the taint NodeWithImpairedVolumes=true:NoSchedule for 3h, and nothing will take it off">BLOCK  taints/Impaired: Node worker-1
       worker-1 has carried the taint NodeWithImpairedVolumes=true:NoSchedule for 3h, and nothing will take it off
       # Detach the stuck volume first.
       oc adm taint node worker-1 NodeWithImpairedVolumes:NoSchedule-
</failure>
    </testcase>
    <testcase classname="flightgate.pre.workloads" name="disruption" time="0.000">
      <system-out>WARN   disruption/BarePod: Pod shop/debug on worker-0
       no controller will recreate it
       oc get pod debug -n shop -o yaml
</system-out>
    </testcase>
    <testcase classname="flightgate.pre.workloads" name="pods" time="0.000">
      <skipped message="Waived until 2026-07-01: known, CHG-1234">INFO   pods/Rejected: Pod shop/batch (waived)
       its kubelet rejected it
       Waived until 2026-07-01: known, CHG-1234
</skipped>
    </testcase>
    <testcase classname="flightgate.pre.nodes" name="csr" time="0.000">
      <error type="unknown" message="the dump has no certificatesigningrequests">UNKNOWN  csr
         certificatesigningrequests: the dump has no certificatesigningrequests
         oc get csr -o yaml &gt; csr.yaml
</error>
      <system-err>UNKNOWN  csr
         certificatesigningrequests: the dump has no certificatesigningrequests
         oc get csr -o yaml &gt; csr.yaml
</system-err>
    </testcase>
    <testcase classname="flightgate.pre.workloads" name="nfs" time="0.000">
      <system-out>1 server is outside the cluster
</system-out>
    </testcase>
    <testcase classname="flightgate.pre.platform" name="alerts" time="0.000">
      <skipped message="switched off by --skip">switched off by --skip</skipped>
    </testcase>
  </testsuite>
</testsuites>
