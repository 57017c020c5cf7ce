# run: pre --pool master
# status: pass
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  conditions:
  - {type: Failing, status: "True", lastTransitionTime: 2h ago, reason: ClusterOperatorDegraded, message: "Cluster operator machine-config is degraded"}
---
kind: MachineConfigPool
metadata: {name: master, annotations: {flightgate/gate: closed, flightgate/gate-detail: '{"paused":true}'}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  paused: true
---
kind: ClusterOperator
metadata: {name: machine-config}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 2h ago, reason: RequiredPoolsFailed, message: "error during syncRequiredMachineConfigPools: required MachineConfigPool master is paused and cannot sync until it is unpaused"}
