# partial: pods daemonsets.apps in openshift-ovn-kubernetes,openshift-multus
# missing: nodefacts
# status: pass
kind: DaemonSet
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node}
spec:
  template:
    spec:
      hostNetwork: true
      nodeSelector: {kubernetes.io/os: linux}
      tolerations: [{operator: Exists}]
---
kind: Node
metadata: {name: worker-0}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-worker-0, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: worker-0}
