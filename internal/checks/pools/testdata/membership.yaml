# run: pre --pool worker
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: MachineConfigPool
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: MachineConfigPool
metadata: {name: gpu}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: MachineConfigPool
metadata: {name: infra}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: Node
# want: block TwoCustomPools "gpu and infra.*oc label node both node-role.kubernetes.io/infra-"
metadata:
  name: both
  labels: {node-role.kubernetes.io/worker: "", node-role.kubernetes.io/gpu: "", node-role.kubernetes.io/infra: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: Node
# want: warn TwoCustomPools
metadata:
  name: elsewhere
  labels: {node-role.kubernetes.io/gpu: "", node-role.kubernetes.io/infra: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: Node
metadata:
  name: one-custom
  labels: {node-role.kubernetes.io/worker: "", node-role.kubernetes.io/infra: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: Node
metadata:
  name: compact
  labels: {node-role.kubernetes.io/master: "", node-role.kubernetes.io/worker: "", node-role.kubernetes.io/infra: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: Node
# want: warn NoPool
metadata:
  name: orphan
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: Node
metadata: {name: windows, labels: {node-role.kubernetes.io/worker: "", kubernetes.io/os: windows}}
