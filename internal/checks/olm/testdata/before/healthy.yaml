# run: pre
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
  name: fine.v1
status: {phase: Succeeded, lastTransitionTime: 2h ago}
