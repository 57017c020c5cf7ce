# OKD 4.20 runs on Enterprise Linux 10, which has no runc.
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
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.20.0-okd-scos.3}}
---
# proposed
kind: ContainerRuntimeConfig
metadata: {name: site}
spec:
  machineConfigPoolSelector: {matchLabels: {pool: worker}}
  containerRuntimeConfig:
    defaultRuntime: runc # want: block RuntimeMissing "only crun"
