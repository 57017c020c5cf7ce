kind: Node
metadata: {name: worker-0}
---
kind: ClusterOperator
metadata: {name: dns}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 9h ago}
---
kind: ClusterOperator
metadata: {name: ingress}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 9h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 1h ago}
---
kind: ClusterOperator
metadata: {name: network}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 9h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 1h ago}
---
kind: ClusterOperator
metadata: {name: etcd}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 9h ago}
---
kind: ClusterOperator
metadata: {name: removed}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 9h ago}
