# A custom pool selects only its own role.
kind: Node
metadata:
  name: infra-0
  labels: {node-role.kubernetes.io/infra: "", kubernetes.io/arch: amd64}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: infra, labels: {pool: infra}} # want: info PendingChange # want: warn ChangesKubelet # want: block EssentialRemoved "kubelet.conf.*does not select the workers"
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [infra]}]}
  configuration: {name: new}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/kubernetes/kubelet.conf, contents: {source: "data:,kind%3A%20KubeletConfiguration%0AapiVersion%3A%20kubelet.config.k8s.io/v1beta1%0A"}}
---
kind: MachineConfig
metadata: {name: new}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/a, contents: {source: "data:,x"}}
