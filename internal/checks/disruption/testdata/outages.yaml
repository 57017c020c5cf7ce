kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: ReplicaSet # want: warn Outage "when worker-1 drains, until its replacement has started"
metadata: {namespace: shop, name: single}
spec: {replicas: 1, template: {metadata: {labels: {app: single}}}}
---
kind: Pod
metadata: {namespace: shop, name: single-0, labels: {app: single}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: single}]}
spec: {nodeName: worker-1}
---
kind: ReplicaSet # want: warn Outage "for 1 batch"
metadata: {namespace: shop, name: pinned}
spec: {replicas: 1, template: {metadata: {labels: {app: pinned}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-1}}}}
---
kind: Pod
metadata: {namespace: shop, name: pinned-0, labels: {app: pinned}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned}]}
spec: {nodeName: worker-1, nodeSelector: {kubernetes.io/hostname: worker-1}}
---
kind: ReplicaSet # want: warn Outage "worker-0"
metadata: {namespace: shop, name: together}
spec: {replicas: 2, template: {metadata: {labels: {app: together}}}}
---
kind: Pod
metadata: {namespace: shop, name: together-0, labels: {app: together}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: together}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: together-1, labels: {app: together}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: together}]}
spec: {nodeName: worker-0}
---
kind: ReplicaSet
metadata: {namespace: shop, name: budgeted}
spec: {replicas: 2, template: {metadata: {labels: {app: budgeted}}}}
---
kind: Pod
metadata: {namespace: shop, name: budgeted-0, labels: {app: budgeted}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: budgeted}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: budgeted-1, labels: {app: budgeted}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: budgeted}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: budgeted}
spec: {minAvailable: 1, selector: {matchLabels: {app: budgeted}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: one-per-node}
spec: {replicas: 3, template: {metadata: {labels: {app: one-per-node}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: one-per-node}}}]}}}}}
---
kind: Pod
metadata: {namespace: shop, name: one-per-node-0, labels: {app: one-per-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: one-per-node}]}
spec: {nodeName: worker-0, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: one-per-node}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: one-per-node-1, labels: {app: one-per-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: one-per-node}]}
spec: {nodeName: worker-1, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: one-per-node}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: one-per-node-2, labels: {app: one-per-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: one-per-node}]}
spec: {nodeName: worker-2, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: one-per-node}}}]}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: already-down}
spec: {replicas: 1, template: {metadata: {labels: {app: already-down}}}}
---
kind: Pod
metadata: {namespace: shop, name: already-down-0, labels: {app: already-down}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: already-down}]}
spec: {nodeName: worker-0}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
# It is never evicted, and drain says so.
kind: ReplicaSet
metadata: {namespace: shop, name: stalls}
spec: {replicas: 1, template: {metadata: {labels: {app: stalls}}}}
---
kind: Pod
metadata: {namespace: shop, name: stalls-0, labels: {app: stalls}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: stalls}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: stalls}
spec: {minAvailable: 1, selector: {matchLabels: {app: stalls}}}
