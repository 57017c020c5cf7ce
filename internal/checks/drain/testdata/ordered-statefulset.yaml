kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
# It makes no pod while an earlier one is not ready.
kind: StatefulSet
metadata: {namespace: shop, name: ordered}
spec: {replicas: 3, template: {metadata: {labels: {app: ordered}}}}
---
kind: Pod
metadata: {namespace: shop, name: ordered-0, labels: {app: ordered}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: ordered}]}
spec: {nodeName: worker-2}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: Pod
metadata: {namespace: shop, name: ordered-1, labels: {app: ordered}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: ordered}]}
spec: {nodeName: worker-0}
---
kind: Pod # want: block PodsUnhealthy "ordered-0"
metadata: {namespace: shop, name: ordered-2, labels: {app: ordered}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: ordered}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: ordered}
spec: {minAvailable: 1, selector: {matchLabels: {app: ordered}}}
---
kind: StatefulSet
metadata: {namespace: shop, name: parallel}
spec: {replicas: 3, podManagementPolicy: Parallel, template: {metadata: {labels: {app: parallel}}}}
---
kind: Pod
metadata: {namespace: shop, name: parallel-0, labels: {app: parallel}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: parallel}]}
spec: {nodeName: worker-2}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: Pod
metadata: {namespace: shop, name: parallel-1, labels: {app: parallel}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: parallel}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: parallel-2, labels: {app: parallel}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: parallel}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: parallel}
spec: {minAvailable: 1, selector: {matchLabels: {app: parallel}}}
