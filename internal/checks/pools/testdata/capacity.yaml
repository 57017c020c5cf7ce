kind: MachineConfigPool
# want: block NoCapacity "maxUnavailable is 1 and a-0 is cordoned.*oc adm uncordon a-0"
metadata: {name: cordon}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/cordon: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: a-0
  labels: {node-role.kubernetes.io/cordon: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
spec: {unschedulable: true}
---
# 60% of three rounds down to one.
kind: MachineConfigPool
# want: block NoCapacity "disk pressure"
metadata: {name: percent}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/percent: ""}}
  configuration: {name: rendered-old}
  maxUnavailable: 60%
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: b-0
  labels: {node-role.kubernetes.io/percent: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
status:
  conditions: [{type: DiskPressure, status: "True", lastTransitionTime: 1h ago}]
---
kind: Node
metadata:
  name: b-1
  labels: {node-role.kubernetes.io/percent: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: Node
metadata:
  name: b-2
  labels: {node-role.kubernetes.io/percent: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
metadata: {name: wide}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/wide: ""}}
  configuration: {name: rendered-old}
  maxUnavailable: 2
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: c-0
  labels: {node-role.kubernetes.io/wide: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
spec: {unschedulable: true}
---
kind: Node
metadata:
  name: c-1
  labels: {node-role.kubernetes.io/wide: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
spec: {taints: [{key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}]}
status:
  conditions: [{type: MemoryPressure, status: "True", lastTransitionTime: 1h ago}]
---
kind: MachineConfigPool
# want: warn NoCapacity
metadata: {name: blip}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/blip: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: d-0
  labels: {node-role.kubernetes.io/blip: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 30s ago}]
---
kind: MachineConfigPool
metadata: {name: rolling}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/rolling: ""}}
  configuration: {name: rendered-new}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: e-0
  labels: {node-role.kubernetes.io/rolling: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
spec: {unschedulable: true}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 4m ago}]
---
kind: MachineConfigPool
# want: block NoCapacity "f-0 is not Ready"
metadata: {name: overdue}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/overdue: ""}}
  configuration: {name: rendered-new}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: f-0
  labels: {node-role.kubernetes.io/overdue: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
spec: {unschedulable: true}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 2h ago}]
---
kind: MachineConfigPool
# want: block NoCapacity "g-0 is Degraded"
metadata: {name: failing}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/failing: ""}}
  configuration: {name: rendered-new}
status:
  configuration: {name: rendered-old}
---
kind: Node
# want: block NodeDegraded
metadata:
  name: g-0
  labels: {node-role.kubernetes.io/failing: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Degraded
---
kind: MachineConfigPool
# want: block NoCapacity "h-0 has been updating for 5h"
metadata: {name: wedged}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/wedged: ""}}
  configuration: {name: rendered-new}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: h-0
  labels: {node-role.kubernetes.io/wedged: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: 5h ago}]}
---
kind: MachineConfigPool
metadata: {name: draining}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/draining: ""}}
  configuration: {name: rendered-new}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: i-0
  labels: {node-role.kubernetes.io/draining: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: 40m ago}]}
---
kind: MachineConfigPool
# want: block BadMaxUnavailable
metadata: {name: malformed}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/malformed: ""}}
  configuration: {name: rendered-old}
  maxUnavailable: two
status:
  configuration: {name: rendered-old}
