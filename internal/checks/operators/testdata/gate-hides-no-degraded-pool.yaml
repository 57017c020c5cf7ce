# run: pre --pool master
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: MachineConfigPool
metadata: {name: master, annotations: {flightgate/gate: closed, flightgate/gate-detail: '{"paused":true}'}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  paused: true
status: {conditions: [{type: Degraded, status: "True"}]}
---
kind: ClusterOperator
metadata: {name: machine-config}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 2h ago, reason: RequiredPoolsFailed, message: "pool master is not ready"} # want: block Degraded
