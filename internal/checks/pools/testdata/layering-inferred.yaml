# run: post
# missing: machineosconfigs
kind: MachineConfigPool
# want: block NotArrived "2 nodes of 3: a-0 and a-1"
metadata: {name: a}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/a: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
  machineCount: 3
  updatedMachineCount: 1
---
kind: Node
metadata:
  name: a-0
  labels: {node-role.kubernetes.io/a: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-a
    machineconfiguration.openshift.io/desiredImage: os-a
---
kind: Node
metadata:
  name: a-1
  labels: {node-role.kubernetes.io/a: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-a
    machineconfiguration.openshift.io/desiredImage: os-a
---
kind: Node
metadata:
  name: a-2
  labels: {node-role.kubernetes.io/a: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-b
    machineconfiguration.openshift.io/desiredImage: os-b
---
kind: MachineConfigPool
metadata: {name: b}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/b: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
  machineCount: 1
  updatedMachineCount: 1
---
kind: Node
metadata:
  name: b-0
  labels: {node-role.kubernetes.io/b: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-b
    machineconfiguration.openshift.io/desiredImage: os-b
---
# Only MCO's count tells of the new image.
kind: MachineConfigPool
# want: block NotArrived "c-0"
metadata: {name: c}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/c: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
  machineCount: 1
  conditions: [{type: Updated, status: "False", lastTransitionTime: 1h ago}]
---
kind: Node
metadata:
  name: c-0
  labels: {node-role.kubernetes.io/c: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-a
    machineconfiguration.openshift.io/desiredImage: os-a
---
# The nodes are going back to the release's image.
kind: MachineConfigPool
# want: block NotArrived "2 nodes of 2"
metadata: {name: d}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/d: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: Node
metadata:
  name: d-0
  labels: {node-role.kubernetes.io/d: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Working
    machineconfiguration.openshift.io/currentImage: os-a
---
kind: Node
metadata:
  name: d-1
  labels: {node-role.kubernetes.io/d: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-a
    machineconfiguration.openshift.io/desiredImage: os-a
