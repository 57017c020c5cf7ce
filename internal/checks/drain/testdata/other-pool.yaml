# run: pre --pool worker
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}}
---
kind: MachineConfigPool
metadata: {name: infra}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: infra-0, labels: {node-role.kubernetes.io/infra: "", node-role.kubernetes.io/worker: ""}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: single}
spec: {replicas: 1, template: {metadata: {labels: {app: single}}}}
---
kind: Pod
metadata: {namespace: shop, name: single-0, labels: {app: single}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: single}]}
spec: {nodeName: infra-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: single}
spec: {minAvailable: 1, selector: {matchLabels: {app: single}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: stuck}
spec: {replicas: 1, template: {metadata: {labels: {app: stuck}}}}
---
kind: Pod
metadata: {namespace: shop, name: stuck-0, labels: {app: stuck}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: stuck}], deletionTimestamp: 2h ago}
spec: {nodeName: infra-0}
