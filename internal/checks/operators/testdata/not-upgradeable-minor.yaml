# run: pre --to 4.22.0
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: ClusterOperator
metadata: {name: etcd}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Upgradeable, status: "False", lastTransitionTime: 1m ago, reason: Overrides, message: "overrides are set"} # want: block NotUpgradeable "stops the update to 4.22.0 .Overrides."
