# A DaemonSet with no tolerations of its own.
kind: DaemonSet
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node}
spec:
  template:
    spec:
      hostNetwork: true
---
kind: Node
# want: block PodCannotReturn "NodeWithImpairedVolumes.*will not be replaced.*oc adm taint"
metadata: {name: still-running}
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}, {key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}]}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-still-running, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: still-running}
---
kind: Node
# want: block PodCannotReturn "NodeWithImpairedVolumes.*can make no pod"
# want: block ConfigMissing
metadata: {name: lost}
spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule, timeAdded: 40m ago}, {key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}]}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 40m ago, message: "NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/"}]
---
kind: Node
# want: block PodCannotReturn "nvidia.com/gpu"
metadata: {name: ordinary-taint}
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-ordinary-taint, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: ordinary-taint}
---
# Only the pod can clear the taint that keeps it away.
kind: Node
# want: block PodCannotReturn "not-ready"
# want: block ConfigMissing
metadata: {name: deadlock}
spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule, timeAdded: 40m ago}]}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 40m ago, message: "NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/"}]
---
kind: Node
metadata: {name: tolerated-anyway}
spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}, {key: node.kubernetes.io/network-unavailable, effect: NoSchedule}, {key: UpdateInProgress, effect: PreferNoSchedule}]}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-tolerated-anyway, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: tolerated-anyway}
---
kind: Node
metadata:
  name: rebooting
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: 3m ago}]}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 3m ago}]
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-rebooting, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: rebooting}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 3m ago}]
