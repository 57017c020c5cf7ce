kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1, labels: {set: a}}
spec: {taints: [{key: dedicated, value: db, effect: NoSchedule}]}
---
kind: Node
metadata: {name: worker-2}
spec: {taints: [{key: edge, effect: NoExecute}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: tolerates-none}
spec: {replicas: 2, template: {metadata: {labels: {app: tolerates-none}}}}
---
kind: Pod
metadata: {namespace: shop, name: tolerates-none-0, labels: {app: tolerates-none}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: tolerates-none}]}
spec: {nodeName: worker-0}
---
kind: Pod # want: block ReplacementUnschedulable "2 nodes are tainted"
metadata: {namespace: shop, name: tolerates-none-1, labels: {app: tolerates-none}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: tolerates-none}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: tolerates-none}
spec: {minAvailable: 1, selector: {matchLabels: {app: tolerates-none}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: wrong-value}
spec: {replicas: 2, template: {metadata: {labels: {app: wrong-value}}, spec: {tolerations: [{key: dedicated, value: web}]}}}
---
kind: Pod
metadata: {namespace: shop, name: wrong-value-0, labels: {app: wrong-value}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: wrong-value}]}
spec: {nodeName: worker-0, tolerations: [{key: dedicated, value: web}]}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: shop, name: wrong-value-1, labels: {app: wrong-value}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: wrong-value}]}
spec: {nodeName: worker-0, tolerations: [{key: dedicated, value: web}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: wrong-value}
spec: {minAvailable: 1, selector: {matchLabels: {app: wrong-value}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: tolerates-one}
spec: {replicas: 2, template: {metadata: {labels: {app: tolerates-one}}, spec: {tolerations: [{key: dedicated, value: db}]}}}
---
kind: Pod
metadata: {namespace: shop, name: tolerates-one-0, labels: {app: tolerates-one}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: tolerates-one}]}
spec: {nodeName: worker-0, tolerations: [{key: dedicated, value: db}]}
---
kind: Pod
metadata: {namespace: shop, name: tolerates-one-1, labels: {app: tolerates-one}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: tolerates-one}]}
spec: {nodeName: worker-0, tolerations: [{key: dedicated, value: db}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: tolerates-one}
spec: {minAvailable: 1, selector: {matchLabels: {app: tolerates-one}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: tolerates-all}
spec: {replicas: 2, template: {metadata: {labels: {app: tolerates-all}}, spec: {tolerations: [{operator: Exists}]}}}
---
kind: Pod
metadata: {namespace: shop, name: tolerates-all-0, labels: {app: tolerates-all}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: tolerates-all}]}
spec: {nodeName: worker-0, tolerations: [{operator: Exists}]}
---
kind: Pod
metadata: {namespace: shop, name: tolerates-all-1, labels: {app: tolerates-all}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: tolerates-all}]}
spec: {nodeName: worker-0, tolerations: [{operator: Exists}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: tolerates-all}
spec: {minAvailable: 1, selector: {matchLabels: {app: tolerates-all}}}
