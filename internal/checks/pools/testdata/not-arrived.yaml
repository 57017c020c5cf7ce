# run: post --held held
kind: MachineConfig
metadata: {name: rendered-old}
---
kind: MachineConfig
metadata: {name: rendered-new}
---
kind: MachineConfigPool
metadata: {name: arrived}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/arrived: ""}}
  configuration: {name: rendered-new}
status:
  configuration: {name: rendered-new}
---
kind: Node
metadata:
  name: a-0
  labels: {node-role.kubernetes.io/arrived: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-new
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
# want: block NotArrived "rendered-new has yet to reach 1 node of 2: b-1.*Updated=True is stale"
metadata: {name: stale}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/stale: ""}}
  configuration: {name: rendered-new}
status:
  configuration: {name: rendered-old}
  conditions: [{type: Updated, status: "True", lastTransitionTime: 1h ago}]
---
kind: Node
metadata:
  name: b-0
  labels: {node-role.kubernetes.io/stale: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-new
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Done
---
kind: Node
metadata:
  name: b-1
  labels: {node-role.kubernetes.io/stale: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
# want: block NotArrived "does not yet hold 50-fresh"
metadata: {name: unrendered}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/unrendered: ""}}
  configuration: {name: rendered-old, source: [{name: 00-base}]}
  machineConfigSelector: {matchLabels: {role: fresh}}
status:
  configuration: {name: rendered-old}
  conditions: [{type: Updated, status: "True", lastTransitionTime: 1h ago}]
---
kind: MachineConfig
metadata: {name: 00-base, labels: {role: fresh}}
---
kind: MachineConfig
metadata: {name: 50-fresh, creationTimestamp: 2s ago, labels: {role: fresh}}
---
kind: Node
metadata:
  name: c-0
  labels: {node-role.kubernetes.io/unrendered: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
# want: block NotArrived "not yet seen them all available"
metadata: {name: unsettled}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/unsettled: ""}}
  configuration: {name: rendered-new}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: d-0
  labels: {node-role.kubernetes.io/unsettled: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-new
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
# want: block NotArrived "being built"
metadata: {name: layered}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/layered: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
  conditions: [{type: Building, status: "True", lastTransitionTime: 1h ago}]
---
kind: Node
metadata:
  name: e-0
  labels: {node-role.kubernetes.io/layered: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
metadata: {name: held}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/held: ""}}
  configuration: {name: rendered-new}
  paused: true
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: f-0
  labels: {node-role.kubernetes.io/held: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
metadata: {name: empty}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/empty: ""}}
  configuration: {name: rendered-new}
status:
  configuration: {name: rendered-old}
