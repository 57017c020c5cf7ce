# Values that MCO refuses.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: "", kubernetes.io/arch: amd64}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker]}]}
  configuration: {name: old}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
---
# proposed
kind: ContainerRuntimeConfig
metadata: {name: site}
spec:
  machineConfigPoolSelector: {matchLabels: {pool: worker}}
  containerRuntimeConfig:
    pidsLimit: 5 # want: block RuntimeConfigRefused "at least 20"
    logSizeMax: 4Ki # want: block RuntimeConfigRefused "8Ki"
