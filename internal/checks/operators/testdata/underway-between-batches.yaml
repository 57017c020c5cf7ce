# run: pre --pool worker --underway
# The batch has long been back, so it broke this.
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
    machineconfiguration.openshift.io/currentConfig: new
    machineconfiguration.openshift.io/desiredConfig: new
---
kind: ClusterOperator
metadata: {name: dns}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 12m ago} # want: block Degraded
