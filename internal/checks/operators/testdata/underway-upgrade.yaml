# run: pre --to 4.22.0 --underway
# status: pass
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.22.0}
  history: [{state: Partial, version: 4.22.0}, {state: Completed, version: 4.21.5}]
---
kind: ClusterOperator
metadata: {name: console}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 8m ago}
---
kind: ClusterOperator
metadata: {name: machine-config}
status:
  versions: [{name: operator, version: 4.21.5}]
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Upgradeable, status: "False", lastTransitionTime: 2h ago}
  - {type: Progressing, status: "True", lastTransitionTime: 40m ago}
