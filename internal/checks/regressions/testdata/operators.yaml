# run: post
# baseline: before/operators.yaml
kind: Node
metadata: {name: worker-0}
---
kind: ClusterOperator
# want: block OperatorWorse "degraded: no pods"
metadata: {name: dns}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 9h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 1h ago, message: "no pods"}
---
kind: ClusterOperator
# want: block OperatorWorse "unavailable"
metadata: {name: ingress}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 1h ago}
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
# want: warn OperatorWorse
metadata: {name: etcd}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 9h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 20s ago}
---
kind: ClusterOperator
metadata: {name: added}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 9h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 1h ago}
