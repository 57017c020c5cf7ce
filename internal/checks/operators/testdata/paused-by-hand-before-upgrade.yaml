# run: pre --to 4.21.6
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: MachineConfigPool
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  paused: true
---
kind: ClusterOperator
metadata: {name: machine-config}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 2h ago, reason: RequiredPoolsFailed, message: "error during syncRequiredMachineConfigPools: required MachineConfigPool master is paused and cannot sync until it is unpaused"} # want: block Degraded
