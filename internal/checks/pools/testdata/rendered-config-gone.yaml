kind: MachineConfigPool
# want: block RenderedConfigGone "current config of worker-0.*currentconfig" on MachineConfig rendered-old
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-new}
status:
  configuration: {name: rendered-old}
---
kind: MachineConfig
metadata: {name: rendered-new}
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
# want: block RenderedConfigGone "is moving to" on MachineConfig rendered-next
metadata: {name: infra}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
  configuration: {name: rendered-next}
status:
  configuration: {name: rendered-new}
---
kind: Node
metadata:
  name: infra-0
  labels: {node-role.kubernetes.io/infra: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-new
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Done
