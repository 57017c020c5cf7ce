# run: post
# baseline: before/healthy.yaml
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
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: fine.v1 # want: block OperatorFailed
status: {phase: Failed, lastTransitionTime: 20m ago}
