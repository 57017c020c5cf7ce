# run: pre --pool worker
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
---
kind: ClusterOperator
metadata: {name: network}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 2h ago} # want: block Degraded
---
kind: ClusterOperator
metadata: {name: insights}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 2h ago} # want: warn Degraded "only a cluster upgrade depends on it"
---
kind: ClusterOperator
metadata: {name: dns}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 40s ago} # want: warn Degraded "may recover"
---
kind: ClusterOperator
metadata: {name: kube-apiserver}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Progressing, status: "True", lastTransitionTime: 12m ago} # want: warn Progressing
---
kind: ClusterOperator
metadata: {name: authentication}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Progressing, status: "True", lastTransitionTime: 1m ago} # want: info Progressing
---
kind: ClusterOperator
metadata: {name: etcd}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Upgradeable, status: "False", lastTransitionTime: 2h ago} # want: info NotUpgradeable
