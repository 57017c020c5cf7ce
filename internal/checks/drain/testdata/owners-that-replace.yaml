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
metadata: {namespace: shop, name: replicas}
spec: {replicas: 2, template: {metadata: {labels: {app: replicas}}}}
---
kind: Pod
metadata: {namespace: shop, name: replicas-0, labels: {app: replicas}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: replicas}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: replicas-1, labels: {app: replicas}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: replicas}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: replicas}
spec: {minAvailable: 1, selector: {matchLabels: {app: replicas}}}
---
kind: StatefulSet
metadata: {namespace: shop, name: stateful}
spec: {replicas: 2, template: {metadata: {labels: {app: stateful}}}}
---
kind: Pod
metadata: {namespace: shop, name: stateful-0, labels: {app: stateful}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: stateful}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: stateful-1, labels: {app: stateful}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: stateful}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: stateful}
spec: {minAvailable: 1, selector: {matchLabels: {app: stateful}}}
---
kind: Job
metadata: {namespace: shop, name: batch}
spec: {template: {metadata: {labels: {app: batch}}}}
---
kind: Pod
metadata: {namespace: shop, name: batch-0, labels: {app: batch}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: batch}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: batch-1, labels: {app: batch}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: batch}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: batch}
spec: {minAvailable: 1, selector: {matchLabels: {app: batch}}}
---
kind: ReplicationController
metadata: {namespace: shop, name: controller}
spec: {replicas: 2, template: {metadata: {labels: {app: controller}}}}
---
kind: Pod
metadata: {namespace: shop, name: controller-0, labels: {app: controller}, ownerReferences: [{apiVersion: v1, kind: ReplicationController, name: controller}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: controller-1, labels: {app: controller}, ownerReferences: [{apiVersion: v1, kind: ReplicationController, name: controller}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: controller}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: controller}}}
---
kind: ReplicationController
metadata: {namespace: shop, name: config-1, ownerReferences: [{apiVersion: apps.openshift.io/v1, kind: DeploymentConfig, name: config}]}
spec: {replicas: 2, template: {metadata: {labels: {app: config-1}}}}
---
kind: Pod
metadata: {namespace: shop, name: config-1-0, labels: {app: config-1}, ownerReferences: [{apiVersion: v1, kind: ReplicationController, name: config-1}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: config-1-1, labels: {app: config-1}, ownerReferences: [{apiVersion: v1, kind: ReplicationController, name: config-1}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: config-1}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: config-1}}}
---
# An operator's own kind.
kind: Pod
metadata: {namespace: shop, name: cache-0, labels: {app: cache}, ownerReferences: [{apiVersion: example.com/v1, kind: Cache, name: cache}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: cache-1, labels: {app: cache}, ownerReferences: [{apiVersion: example.com/v1, kind: Cache, name: cache}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: cache}
spec: {minAvailable: 1, selector: {matchLabels: {app: cache}}}
status: {currentHealthy: 2, desiredHealthy: 1, expectedPods: 2, disruptionsAllowed: 1}
---
# It has a scale, as the budget's status shows.
kind: Pod
metadata: {namespace: shop, name: queue-0, labels: {app: queue}, ownerReferences: [{apiVersion: example.com/v1, kind: Queue, name: queue}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: queue-1, labels: {app: queue}, ownerReferences: [{apiVersion: example.com/v1, kind: Queue, name: queue}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: queue}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: queue}}}
status: {currentHealthy: 2, desiredHealthy: 1, expectedPods: 2, disruptionsAllowed: 1}
