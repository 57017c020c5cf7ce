# The operator that the update waits for comes before another that is unwell.
kind: ClusterVersion
# want: block UpdateUnderway "until operator console is healthy"
metadata: {name: version}
status:
  desired: {version: 4.21.6}
  history: [{state: Partial, version: 4.21.6, startedTime: 3h ago}, {state: Completed, version: 4.21.5}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
  - {type: Progressing, status: "True", message: "Working towards 4.21.6: waiting on console", lastTransitionTime: 2h ago}
---
kind: ClusterOperator
metadata: {name: authentication}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 3h ago}
---
kind: ClusterOperator
metadata: {name: console}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 3h ago}
