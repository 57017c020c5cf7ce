# run: post
kind: ClusterVersion
# want: block NotArrived "until operator dns is healthy"
metadata: {name: version}
status:
  desired: {version: 4.21.6}
  history: [{state: Partial, version: 4.21.6, startedTime: 3h ago}, {state: Completed, version: 4.21.5}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
  - {type: Progressing, status: "True", message: "Working towards 4.21.6: waiting on dns", lastTransitionTime: 2h ago}
---
kind: ClusterOperator
metadata: {name: dns}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 3h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 3h ago}
