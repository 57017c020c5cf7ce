# As grave as the gravest operator.
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  conditions:
  - {type: Failing, status: "True", lastTransitionTime: 2h ago, reason: ClusterOperatorsDegraded, message: "Cluster operators insights, network are degraded"} # want: block Failing
---
kind: ClusterOperator
metadata: {name: insights}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 2h ago}
---
kind: ClusterOperator
metadata: {name: network}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 2h ago}
