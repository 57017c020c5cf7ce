kind: ClusterVersion
# want: block UpdateUnderway "Let it finish"
metadata: {name: version}
status:
  desired: {version: 4.21.6}
  history: [{state: Partial, version: 4.21.6, startedTime: 20m ago}, {state: Completed, version: 4.21.5}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
  - {type: Progressing, status: "True", message: "Working towards 4.21.6: waiting on network", lastTransitionTime: 2h ago}
---
kind: ClusterOperator
metadata: {name: network}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 3h ago}
