kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5}}
---
kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
metadata: {name: master-2, labels: {node-role.kubernetes.io/master: ""}}
---
kind: ClusterOperator
# want: block QuorumAtRisk "operator says"
metadata: {name: etcd}
status:
  conditions:
  - {type: Degraded, status: "True", lastTransitionTime: 1h ago, message: "EtcdMembersDegraded: 2 of 3 members are available, master-1 is unhealthy"}
