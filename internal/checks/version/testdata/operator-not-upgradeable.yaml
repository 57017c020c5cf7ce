# run: pre --to 4.22.0
kind: ClusterVersion
metadata: {name: version} # want: block NotUpgradeable "on etcd"
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  availableUpdates: [{version: 4.21.6}, {version: 4.22.0}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
---
kind: ClusterOperator
metadata: {name: etcd}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Upgradeable, status: "False", lastTransitionTime: 2h ago}
