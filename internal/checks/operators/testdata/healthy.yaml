# run: pre --to 4.22.0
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
  - {type: Degraded, status: "False", lastTransitionTime: 2h ago}
  - {type: Upgradeable, status: "True", lastTransitionTime: 2h ago}
---
kind: ClusterOperator
metadata: {name: storage}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Upgradeable, status: "Unknown", lastTransitionTime: 2h ago}
  - {type: Degraded, status: "Unknown", lastTransitionTime: 2h ago}
