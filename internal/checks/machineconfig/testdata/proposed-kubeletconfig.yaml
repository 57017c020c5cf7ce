# KubeletConfigs that MCO refuses.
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
metadata: {name: forbidden}
spec:
  machineConfigPoolSelector: {matchLabels: {pool: worker}}
  logLevel: 11 # want: block KubeletConfigRefused "logLevel"
  autoSizingReserved: true # want: block KubeletConfigRefused "systemReserved"
  kubeletConfig:
    clusterDNS: [10.0.0.1] # want: block KubeletConfigRefused "clusterDNS"
    systemReserved: {cpu: "1"}
    maxPod: 300 # want: warn Ignored "Write maxPods"
    podpidslimit: 8192
---
# proposed
kind: KubeletConfig
metadata: {name: mistyped}
spec:
  machineConfigPoolSelector: {matchLabels: {pool: worker}}
  kubeletConfig:
    maxPods: "300" # want: block KubeletConfigRefused "maxPods: it is a string"
---
# proposed
kind: KubeletConfig
metadata: {name: poolless}
spec:
  machineConfigPoolSelector: {matchLabels: {pool: large}} # want: block SelectsNoPool "pool=large.*pool=worker"
  kubeletConfig: {maxPods: 300}
