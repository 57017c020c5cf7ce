# Taints that are ordinary, expected or young.
kind: Node
metadata: {name: ordinary}
spec: {taints: [{key: node-role.kubernetes.io/infra, effect: NoExecute}, {key: nvidia.com/gpu, effect: NoSchedule}, {key: UpdateInProgress, effect: PreferNoSchedule}, {key: DeletionCandidateOfClusterAutoscaler, effect: PreferNoSchedule}]}
---
kind: Node
metadata: {name: cordoned}
spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: 90h ago}]}
---
kind: Node
metadata:
  name: rebooting
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: 12m ago}, {key: node.cloudprovider.kubernetes.io/shutdown, effect: NoSchedule}]}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 12m ago}]
---
kind: Node
metadata: {name: just-recovered}
spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule, timeAdded: 20m ago}]}
status:
  conditions: [{type: Ready, status: "True", lastTransitionTime: 5s ago}]
---
kind: Node
# want: info RecentTaint "uninitialized"
metadata: {name: joining, creationTimestamp: 40s ago}
spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}, {key: node.cloudprovider.kubernetes.io/uninitialized, effect: NoSchedule}]}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 40s ago}]
---
kind: Node
# want: info RecentTaint
metadata: {name: blip}
spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule, timeAdded: 1m ago}]}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1m ago}]
---
kind: Node
# want: info RecentTaint "for 60s"
metadata: {name: scaling-down}
spec: {taints: [{key: ToBeDeletedByClusterAutoscaler, value: "1780315140", effect: NoSchedule}]}
