# run: post
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.6}
  history: [{state: Completed, version: 4.21.6}, {state: Completed, version: 4.21.5}]
---
kind: ClusterOperator
metadata: {name: dns}
status:
  versions: [{name: operator, version: 4.21.6}]
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
---
kind: ClusterOperator
metadata: {name: network}
status:
  versions: [{name: operator, version: 4.21.5}] # want: block NotArrived "still at 4.21.5, not 4.21.6"
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
---
kind: ClusterOperator
metadata: {name: add-on}
status:
  versions: [{name: operator, version: 1.7.0}]
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
