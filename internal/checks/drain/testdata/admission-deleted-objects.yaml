kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: ReplicaSet
metadata: {namespace: shop, name: class-gone}
spec: {replicas: 2, template: {metadata: {labels: {app: class-gone}}, spec: {priorityClassName: gold}}}
---
kind: Pod
metadata: {namespace: shop, name: class-gone-0, labels: {app: class-gone}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: class-gone}]}
spec: {nodeName: worker-0, priorityClassName: gold}
---
kind: Pod # want: block ReplacementRefused "gold"
metadata: {namespace: shop, name: class-gone-1, labels: {app: class-gone}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: class-gone}]}
spec: {nodeName: worker-1, priorityClassName: gold}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: class-gone}
spec: {minAvailable: 1, selector: {matchLabels: {app: class-gone}}}
---
kind: PriorityClass
metadata: {name: silver}
value: 100
---
kind: ReplicaSet
metadata: {namespace: shop, name: class-kept}
spec: {replicas: 2, template: {metadata: {labels: {app: class-kept}}, spec: {priorityClassName: silver}}}
---
kind: Pod
metadata: {namespace: shop, name: class-kept-0, labels: {app: class-kept}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: class-kept}]}
spec: {nodeName: worker-0, priorityClassName: silver}
---
kind: Pod
metadata: {namespace: shop, name: class-kept-1, labels: {app: class-kept}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: class-kept}]}
spec: {nodeName: worker-1, priorityClassName: silver}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: class-kept}
spec: {minAvailable: 1, selector: {matchLabels: {app: class-kept}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: node-critical}
spec: {replicas: 2, template: {metadata: {labels: {app: node-critical}}, spec: {priorityClassName: system-node-critical}}}
---
kind: Pod
metadata: {namespace: shop, name: node-critical-0, labels: {app: node-critical}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: node-critical}]}
spec: {nodeName: worker-0, priorityClassName: system-node-critical}
---
kind: Pod
metadata: {namespace: shop, name: node-critical-1, labels: {app: node-critical}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: node-critical}]}
spec: {nodeName: worker-1, priorityClassName: system-node-critical}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: node-critical}
spec: {minAvailable: 1, selector: {matchLabels: {app: node-critical}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: cluster-critical}
spec: {replicas: 2, template: {metadata: {labels: {app: cluster-critical}}, spec: {priorityClassName: system-cluster-critical}}}
---
kind: Pod
metadata: {namespace: shop, name: cluster-critical-0, labels: {app: cluster-critical}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cluster-critical}]}
spec: {nodeName: worker-0, priorityClassName: system-cluster-critical}
---
kind: Pod
metadata: {namespace: shop, name: cluster-critical-1, labels: {app: cluster-critical}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cluster-critical}]}
spec: {nodeName: worker-1, priorityClassName: system-cluster-critical}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: cluster-critical}
spec: {minAvailable: 1, selector: {matchLabels: {app: cluster-critical}}}
---
kind: ServiceAccount
metadata: {namespace: shop, name: default}
---
kind: ServiceAccount
metadata: {namespace: shop, name: kept}
---
kind: ReplicaSet
metadata: {namespace: shop, name: account-gone}
spec: {replicas: 2, template: {metadata: {labels: {app: account-gone}}, spec: {serviceAccountName: deleted}}}
---
kind: Pod
metadata: {namespace: shop, name: account-gone-0, labels: {app: account-gone}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: account-gone}]}
spec: {nodeName: worker-0, serviceAccountName: deleted}
---
kind: Pod # want: block ReplacementRefused "deleted"
metadata: {namespace: shop, name: account-gone-1, labels: {app: account-gone}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: account-gone}]}
spec: {nodeName: worker-1, serviceAccountName: deleted}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: account-gone}
spec: {minAvailable: 1, selector: {matchLabels: {app: account-gone}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: account-kept}
spec: {replicas: 2, template: {metadata: {labels: {app: account-kept}}, spec: {serviceAccountName: kept}}}
---
kind: Pod
metadata: {namespace: shop, name: account-kept-0, labels: {app: account-kept}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: account-kept}]}
spec: {nodeName: worker-0, serviceAccountName: kept}
---
kind: Pod
metadata: {namespace: shop, name: account-kept-1, labels: {app: account-kept}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: account-kept}]}
spec: {nodeName: worker-1, serviceAccountName: kept}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: account-kept}
spec: {minAvailable: 1, selector: {matchLabels: {app: account-kept}}}
