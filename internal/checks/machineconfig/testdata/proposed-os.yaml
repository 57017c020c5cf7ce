# Extensions and kernels that 4.17 or these nodes cannot have.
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
status: {desired: {version: 4.17.3}}
---
# proposed
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  kernelType: 64k-pages # want: block UnsupportedKernel "arm64, which worker-0 is not"
  extensions:
  - sysstat # want: block UnsupportedExtension "sysstat.*4.17"
  - kernel-devel # want: block UnsupportedExtension "kernel-devel with"
  - ipsec
