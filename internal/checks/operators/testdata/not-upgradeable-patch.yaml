# run: pre --to 4.21.6
# status: pass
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
  - {type: Upgradeable, status: "False", lastTransitionTime: 2h ago} # want: info NotUpgradeable "next minor"
