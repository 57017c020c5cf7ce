# A compact cluster: its nodes have both roles, and are in the pool master.
kind: Node
metadata:
  name: node-0
  labels: {node-role.kubernetes.io/master: "", node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: master}}
  configuration: {name: old}
---
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
  configuration: {name: old}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
---
# proposed
kind: MachineConfig
metadata: {name: 50-audit, labels: {machineconfiguration.openshift.io/role: worker}} # want: warn ReachesNoNode "none in pool worker; the nodes are in master"
spec: {kernelArguments: [audit=1]}
---
# proposed
kind: ContainerRuntimeConfig
metadata: {name: logs}
spec:
  machineConfigPoolSelector: {matchLabels: {pool: worker}} # want: warn ReachesNoNode
  containerRuntimeConfig: {logLevel: debug}
---
# A copy for each role is fine.
# proposed
kind: MachineConfig
metadata: {name: 50-quiet-worker, labels: {machineconfiguration.openshift.io/role: worker}}
spec: {kernelArguments: [quiet]}
---
# proposed
kind: MachineConfig
metadata: {name: 50-quiet-master, labels: {machineconfiguration.openshift.io/role: master}}
spec: {kernelArguments: [quiet]}
