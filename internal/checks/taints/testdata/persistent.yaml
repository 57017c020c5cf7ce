# Each class of impairment, dated and undated.
kind: Node
# want: block ImpairedVolumes "no timestamp.*oc adm taint node volumes NodeWithImpairedVolumes-"
metadata: {name: volumes}
spec: {taints: [{key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}]}
---
kind: Node
# want: block OutOfService "for 3h.*fencing"
metadata: {name: fenced}
spec: {taints: [{key: node.kubernetes.io/out-of-service, value: "nodeshutdown", effect: NoExecute, timeAdded: 3h ago}]}
---
# Two effects are one finding.
kind: Node
# want: block LifecycleTaint "for 120m"
metadata: {name: silent}
spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: 2h ago}, {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: 2h ago}]}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 2h ago}]
---
kind: Node
# want: block LifecycleTaint "for 40m"
metadata: {name: dated-by-condition}
spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 40m ago}]
---
kind: Node
# want: block LifecycleTaint "although its Ready condition is healthy"
metadata: {name: stale}
spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]}
---
kind: Node
# want: block LifecycleTaint
metadata: {name: disk}
spec: {taints: [{key: node.kubernetes.io/disk-pressure, effect: NoSchedule, timeAdded: 1h ago}]}
status:
  conditions: [{type: DiskPressure, status: "True", lastTransitionTime: 1h ago}]
---
kind: Node
# want: warn LifecycleTaint
metadata: {name: memory}
spec: {taints: [{key: node.kubernetes.io/memory-pressure, effect: NoSchedule, timeAdded: 1h ago}]}
status:
  conditions: [{type: MemoryPressure, status: "True", lastTransitionTime: 1h ago}]
---
kind: Node
# want: block CloudTaint "for 24h"
metadata: {name: uninitialised}
spec: {taints: [{key: node.cloudprovider.kubernetes.io/uninitialized, value: "true", effect: NoSchedule}]}
---
kind: Node
# want: block CloudTaint
metadata: {name: stopped}
spec: {taints: [{key: node.cloudprovider.kubernetes.io/shutdown, effect: NoSchedule}]}
---
kind: Node
# want: block CloudTaint "for 3h"
metadata: {name: never-removed}
spec: {taints: [{key: ToBeDeletedByClusterAutoscaler, value: "1780304400", effect: NoSchedule}]}
---
kind: Node
# want: block RemediationTaint
metadata: {name: remediated}
spec: {taints: [{key: medik8s.io/remediation, value: "self-node-remediation", effect: NoExecute}]}
---
kind: Node
# want: block RemediationTaint
metadata: {name: remediated-too}
spec: {taints: [{key: remediation.medik8s.io/self-node-remediation, effect: NoSchedule}]}
---
kind: Node
# want: block LifecycleTaint
metadata:
  name: overdue
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: 2h ago}]}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 2h ago}]
---
kind: Node
# want: block ImpairedVolumes
metadata:
  name: updating-and-impaired
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
spec: {taints: [{key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}]}
