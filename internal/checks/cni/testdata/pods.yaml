# A ready pod on every node.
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
metadata: {name: healthy}
spec: {taints: [{key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}]}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-healthy, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: healthy}
---
kind: Node
# want: block PodMissing "ovnkube-node has no pod on absent"
metadata: {name: absent}
---
kind: Node
metadata: {name: unready}
---
kind: Pod
# want: block PodNotReady "for 25m.*readiness probe"
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-unready, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: unready}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 25m ago}]
---
kind: Node
metadata: {name: flapping}
---
kind: Pod
# want: block PodNotReady "CrashLoopBackOff"
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-flapping, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: flapping}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 20s ago}]
  containerStatuses: [{name: main, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]
---
kind: Node
metadata: {name: restarting}
---
kind: Pod
# want: info Starting
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-restarting, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: restarting}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 20s ago}]
  containerStatuses: [{name: main, restartCount: 0, state: {waiting: {reason: ContainerCreating}}}]
---
kind: Node
metadata: {name: just-back}
status:
  conditions: [{type: Ready, status: "True", lastTransitionTime: 20s ago}]
---
kind: Pod
# want: info Starting
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-just-back, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: just-back}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 15m ago}]
---
kind: Node
# want: warn Starting
metadata: {name: coming-up}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 40s ago, message: "NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/"}]
---
kind: Pod
# want: info Starting
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-coming-up, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: coming-up}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 40s ago}]
---
kind: Node
metadata: {name: surging}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-surging, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: surging}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-next, creationTimestamp: 10m ago, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: surging}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 10m ago}]
---
kind: Node
metadata: {name: no-room}
---
kind: Pod
# want: block PodNotReady "on no-room"
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-waiting, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [no-room]}]}]}}}}
---
# The nodes check reports this one.
kind: Node
metadata: {name: silent}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 1h ago}]
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-silent, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: silent}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1h ago}]
---
kind: Node
metadata: {name: windows, labels: {kubernetes.io/os: windows}}
---
kind: Node
metadata: {name: joining, creationTimestamp: 5s ago}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 5s ago}]
