# By zone, then by age, then by name. A node with no zone goes last.
kind: Node
metadata: {name: a}
---
kind: Node
metadata: {name: b, labels: {topology.kubernetes.io/zone: west}}
---
kind: Node
metadata: {name: c, labels: {topology.kubernetes.io/zone: east}}
---
kind: Node
metadata: {name: d, labels: {topology.kubernetes.io/zone: east}}
---
kind: Node
metadata: {name: e, labels: {topology.kubernetes.io/zone: east}, creationTimestamp: 99h ago}
---
kind: ReplicaSet
metadata: {namespace: shop, name: on-e}
spec: {replicas: 1, template: {metadata: {labels: {app: on-e}}}}
---
kind: Pod # want: block BudgetExhausted "^e \(1st of 5\)"
metadata: {namespace: shop, name: on-e-0, labels: {app: on-e}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: on-e}]}
spec: {nodeName: e}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: on-e}
spec: {minAvailable: 1, selector: {matchLabels: {app: on-e}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: on-c}
spec: {replicas: 1, template: {metadata: {labels: {app: on-c}}}}
---
kind: Pod # want: block BudgetExhausted "^c \(2nd of 5\)"
metadata: {namespace: shop, name: on-c-0, labels: {app: on-c}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: on-c}]}
spec: {nodeName: c}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: on-c}
spec: {minAvailable: 1, selector: {matchLabels: {app: on-c}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: on-d}
spec: {replicas: 1, template: {metadata: {labels: {app: on-d}}}}
---
kind: Pod # want: block BudgetExhausted "^d \(3rd of 5\)"
metadata: {namespace: shop, name: on-d-0, labels: {app: on-d}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: on-d}]}
spec: {nodeName: d}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: on-d}
spec: {minAvailable: 1, selector: {matchLabels: {app: on-d}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: on-b}
spec: {replicas: 1, template: {metadata: {labels: {app: on-b}}}}
---
kind: Pod # want: block BudgetExhausted "^b \(4th of 5\)"
metadata: {namespace: shop, name: on-b-0, labels: {app: on-b}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: on-b}]}
spec: {nodeName: b}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: on-b}
spec: {minAvailable: 1, selector: {matchLabels: {app: on-b}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: on-a}
spec: {replicas: 1, template: {metadata: {labels: {app: on-a}}}}
---
kind: Pod # want: block BudgetExhausted "^a \(5th of 5\)"
metadata: {namespace: shop, name: on-a-0, labels: {app: on-a}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: on-a}]}
spec: {nodeName: a}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: on-a}
spec: {minAvailable: 1, selector: {matchLabels: {app: on-a}}}
