# run: pre --pool master --to 4.21.6
kind: MachineConfigPool
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: master-0
  labels: {node-role.kubernetes.io/master: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
# want: block PoolDegraded
metadata: {name: infra}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
  conditions: [{type: Degraded, status: "True", lastTransitionTime: 1h ago}]
