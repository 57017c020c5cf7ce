# Only the generous budget is worth keeping.
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
---
kind: Pod # want: block BudgetsOverlap "keep only the budget web-loose\noc delete poddisruptionbudget web -n shop$"
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web-loose}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
