# A second KubeletConfig replaces the first, and reserves something that is no quantity.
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
    storage:
      files:
      - {path: /etc/kubernetes/kubelet.conf, contents: {source: "data:,kind%3A%20KubeletConfiguration%0AapiVersion%3A%20kubelet.config.k8s.io/v1beta1%0AmaxPods%3A%20500%0A"}}
---
kind: KubeletConfig
metadata: {name: first}
spec:
  machineConfigPoolSelector: {matchLabels: {pool: worker}}
  kubeletConfig: {maxPods: 500}
---
kind: MachineConfig
metadata:
  name: 99-worker-generated-kubelet
  labels: {machineconfiguration.openshift.io/role: worker}
  ownerReferences: [{kind: KubeletConfig, name: first}]
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/kubernetes/kubelet.conf, contents: {source: "data:,kind%3A%20KubeletConfiguration%0AapiVersion%3A%20kubelet.config.k8s.io/v1beta1%0AmaxPods%3A%20500%0A"}}
---
# proposed
kind: KubeletConfig
metadata: {name: second}
spec:
  machineConfigPoolSelector: {matchLabels: {pool: worker}}
  kubeletConfig: # want: warn SettingsDropped "first on pool worker, which loses maxPods"
    podPidsLimit: 8192
    systemReserved: {memory: 2GB} # want: block KubeletRefuses "systemReserved.memory"
