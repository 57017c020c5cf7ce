kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: Deployment
metadata: {namespace: shop, name: moving}
spec: {replicas: 2}
status: {conditions: [{type: Progressing, status: "True", reason: ReplicaSetUpdated, lastUpdateTime: 8m ago}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: moving-old, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: moving}]}
spec: {replicas: 1}
---
kind: ReplicaSet
metadata: {namespace: shop, name: moving-new, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: moving}]}
spec: {replicas: 1}
---
kind: Pod # want: warn BudgetBrieflyShut "--watch"
metadata: {namespace: shop, name: moving-old-0, labels: {app: moving}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: moving-old}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: moving-new-0, labels: {app: moving}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: moving-new}]}
spec: {nodeName: worker-1}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 8m ago}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: moving}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: moving}}}
---
kind: Deployment
metadata: {namespace: shop, name: timed-out}
spec: {replicas: 2}
status: {conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded, lastUpdateTime: 1m ago}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: timed-out-old, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: timed-out}]}
spec: {replicas: 1}
---
kind: ReplicaSet
metadata: {namespace: shop, name: timed-out-new, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: timed-out}]}
spec: {replicas: 1}
---
kind: Pod # want: block PodsUnhealthy
metadata: {namespace: shop, name: timed-out-old-0, labels: {app: timed-out}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: timed-out-old}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: timed-out-new-0, labels: {app: timed-out}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: timed-out-new}]}
spec: {nodeName: worker-1}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 8m ago}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: timed-out}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: timed-out}}}
