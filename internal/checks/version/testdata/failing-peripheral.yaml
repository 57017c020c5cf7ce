# No drain depends on insights.
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  conditions:
  - {type: Failing, status: "True", lastTransitionTime: 2h ago, reason: ClusterOperatorDegraded, message: "Cluster operator insights is degraded"} # want: warn Failing
---
kind: ClusterOperator
metadata: {name: insights}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 2h ago}
