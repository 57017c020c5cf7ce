# run: pre --underway
# status: pass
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
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: new
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: moving.v1
status: {phase: Failed, lastTransitionTime: 9m ago}
