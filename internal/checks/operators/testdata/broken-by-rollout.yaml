# run: post --pool worker
# baseline: before/pool.yaml
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
---
kind: ClusterOperator
metadata: {name: console}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 20m ago} # want: block Unavailable
---
kind: ClusterOperator
metadata: {name: insights}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 2h ago} # want: warn Degraded
