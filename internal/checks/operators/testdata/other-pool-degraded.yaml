# run: pre --pool worker
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
---
kind: MachineConfigPool
metadata: {name: infra}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
status: {conditions: [{type: Degraded, status: "True"}]}
---
kind: ClusterOperator
metadata: {name: machine-config}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 2h ago, reason: RequiredPoolsFailed, message: "pool infra is not ready"} # want: warn Degraded "not in this rollout"
