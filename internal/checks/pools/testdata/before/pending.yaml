# The change was already pending.
kind: MachineConfigPool
metadata:
  name: worker
  annotations:
    flightgate/gate: closed
    flightgate/gate-detail: '{"v":1,"paused":true}'
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-new}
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
