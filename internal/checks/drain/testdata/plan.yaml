kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}, maxUnavailable: 2}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-2, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 1, template: {metadata: {labels: {app: web}}, spec: {terminationGracePeriodSeconds: 600, nodeSelector: {kubernetes.io/hostname: worker-0}}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, terminationGracePeriodSeconds: 600, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: single}
spec: {replicas: 1, template: {metadata: {labels: {app: single}}}}
---
kind: Pod # want: block BudgetExhausted
metadata: {namespace: shop, name: single-0, labels: {app: single}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: single}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: single}
spec: {minAvailable: 1, selector: {matchLabels: {app: single}}}
