# run: pre --pool worker --underway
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
kind: ClusterOperator
metadata: {name: dns}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 12m ago}
  - {type: Progressing, status: "True", lastTransitionTime: 12m ago}
---
kind: ClusterOperator
metadata: {name: ingress}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 45m ago} # want: block Unavailable
