# run: pre --to 4.21.6 --underway
# status: pass
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.6}
  history: [{state: Partial, version: 4.21.6}, {state: Completed, version: 4.21.5}]
  availableUpdates: []
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
  - {type: Upgradeable, status: "False", lastTransitionTime: 2h ago}
  - {type: Failing, status: "True", lastTransitionTime: 3m ago, reason: ClusterOperatorNotAvailable, message: "Cluster operator console is not available"}
---
kind: ClusterOperator
metadata: {name: console}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 9m ago}
