# status: skip
kind: Infrastructure
metadata: {name: cluster}
status: {controlPlaneTopology: SingleReplica}
---
kind: MachineConfigPool
metadata: {name: master}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}}
---
kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: single}
spec: {replicas: 1, template: {metadata: {labels: {app: single}}}}
---
kind: Pod
metadata: {namespace: shop, name: single-0, labels: {app: single}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: single}]}
spec: {nodeName: master-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: single}
spec: {minAvailable: 1, selector: {matchLabels: {app: single}}}
