kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: Pod
metadata: {namespace: shop, name: bare-0, labels: {app: bare}}
spec: {nodeName: worker-0}
---
kind: Pod # want: block NotReplaced "^worker-1 .*no controller"
metadata: {namespace: shop, name: bare-1, labels: {app: bare}}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: bare}
spec: {minAvailable: 1, selector: {matchLabels: {app: bare}}}
---
kind: Pod
metadata: {namespace: shop, name: orphan-0, labels: {app: orphan}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: deleted}]}
spec: {nodeName: worker-0}
---
kind: Pod # want: block NotReplaced "gone"
metadata: {namespace: shop, name: orphan-1, labels: {app: orphan}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: deleted}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: orphan}
spec: {minAvailable: 1, selector: {matchLabels: {app: orphan}}}
---
# The drain evicts the pods of a DaemonSet that is gone.
kind: Pod
metadata: {namespace: shop, name: agent-0, labels: {app: agent}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: deleted}]}
spec: {nodeName: worker-0}
---
kind: Pod # want: block NotReplaced
metadata: {namespace: shop, name: agent-1, labels: {app: agent}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: deleted}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: agent}
spec: {minAvailable: 1, selector: {matchLabels: {app: agent}}}
---
kind: Job
metadata: {namespace: shop, name: forgiven}
spec: {backoffLimit: 0, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}]}, template: {metadata: {labels: {app: forgiven}}}}
---
kind: Pod
metadata: {namespace: shop, name: forgiven-0, labels: {app: forgiven}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: forgiven}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: forgiven-1, labels: {app: forgiven}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: forgiven}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: forgiven}
spec: {minAvailable: 1, selector: {matchLabels: {app: forgiven}}}
---
kind: Pod # want: block BudgetUncountable
metadata: {namespace: shop, name: cache-0, labels: {app: cache}, ownerReferences: [{apiVersion: example.com/v1, kind: Cache, name: cache}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: cache-1, labels: {app: cache}, ownerReferences: [{apiVersion: example.com/v1, kind: Cache, name: cache}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: cache}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: cache}}}
status: {conditions: [{type: DisruptionAllowed, status: "False", reason: SyncFailed, message: caches.example.com does not implement the scale subresource, lastTransitionTime: 2h ago}]}
---
kind: ReplicationController
metadata: {namespace: shop, name: config-1, ownerReferences: [{apiVersion: apps.openshift.io/v1, kind: DeploymentConfig, name: config}]}
spec: {replicas: 1, template: {metadata: {labels: {app: config-1}}}}
---
kind: Pod # want: block BudgetExhausted "oc scale deploymentconfig config -n shop --replicas=2"
metadata: {namespace: shop, name: config-1-0, labels: {app: config-1}, ownerReferences: [{apiVersion: v1, kind: ReplicationController, name: config-1}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: config-1}
spec: {minAvailable: 1, selector: {matchLabels: {app: config-1}}}
