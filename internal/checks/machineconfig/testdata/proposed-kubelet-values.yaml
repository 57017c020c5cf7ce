# Values that MCO passes and the kubelet refuses.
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
    apiVersion: v1
    maxPods: 300
    cpuManagerPolicy: static
    topologyManagerPolicy: single-numa # want: block KubeletRefuses "topologyManagerPolicy, which must be one of .*single-numa-node"
    imageGCHighThresholdPercent: 75 # want: block KubeletRefuses "above imageGCLowThresholdPercent"
    containerLogMaxSize: 50MB # want: block KubeletRefuses "containerLogMaxSize"
    evictionSoft:
      memory.available: 500Mi # want: block KubeletRefuses "evictionSoftGracePeriod"
      nodefs.available: 15%
    evictionSoftGracePeriod: {nodefs.available: 1m}
    systemReserved: {memory: 2Gi}
    memoryManagerPolicy: Static
    reservedMemory: [{numaNode: 0, limits: {memory: 2Gi}}] # want: block KubeletRefuses "add up to 2148Mi"
