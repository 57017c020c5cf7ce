# Young faults are no blips in a cluster that has never been up.
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Partial, version: 4.21.5}]
---
kind: ClusterOperator
metadata: {name: kube-apiserver}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 1m ago} # want: block Unavailable
