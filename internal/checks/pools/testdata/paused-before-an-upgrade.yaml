# run: pre --to 4.22.0 --held worker
kind: MachineConfigPool
# want: block MasterPaused
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: rendered-old}
  paused: true
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: master-0
  labels: {node-role.kubernetes.io/master: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-old}
  paused: true
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
# want: warn Paused
metadata: {name: infra}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
  configuration: {name: rendered-old}
  paused: true
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: infra-0
  labels: {node-role.kubernetes.io/infra: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
metadata:
  name: gated
  annotations:
    flightgate/gate: closed
    flightgate/gate-detail: '{"v":1,"paused":true}'
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/gated: ""}}
  configuration: {name: rendered-old}
  paused: true
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: gated-0
  labels: {node-role.kubernetes.io/gated: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
