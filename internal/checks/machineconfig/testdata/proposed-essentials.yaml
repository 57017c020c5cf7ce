# The node loses its kubelet, its runtime and its pod network.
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
kind: Network
metadata: {name: cluster}
spec: {networkType: OVNKubernetes}
---
# proposed
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  kernelArguments:
  - quiet ipv6.disable=1 # want: block IPv6Disabled "OVN"
  config:
    ignition: {version: 3.4.0}
    systemd:
      units:
      - {name: kubelet.service, enabled: false} # want: block EssentialRemoved "disables kubelet.service"
      - {name: crio.service, mask: true} # want: block EssentialRemoved "masks crio.service"
      - {name: chronyd.service, mask: true}
