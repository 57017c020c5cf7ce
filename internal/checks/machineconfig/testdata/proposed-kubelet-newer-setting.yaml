# A kubelet ignores a setting that is newer than itself.
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.16.9}
  history: [{state: Completed, version: 4.16.9}]
---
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
kind: KubeletConfig
metadata: {name: values}
spec:
  machineConfigPoolSelector: {matchLabels: {pool: worker}}
  kubeletConfig:
    containerLogMaxWorkers: 0 # want: warn Ignored "this release ignores it"
    imageMaximumGCAge: 1h # want: block KubeletRefuses "feature gate ImageMaximumGCAge before 4.17"
