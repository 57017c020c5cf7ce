# Deleting this pod would make things worse.
kind: DaemonSet
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node}
spec:
  template:
    spec:
      hostNetwork: true
---
kind: Node
# want: block PodCannotReturn
# want: block ConfigMissing "oc get pods"
metadata: {name: worker-0}
spec: {taints: [{key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}]}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1h ago, message: "NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/"}]
---
kind: Pod
# want: block PodNotReady
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-worker-0, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: worker-0}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1h ago}]
