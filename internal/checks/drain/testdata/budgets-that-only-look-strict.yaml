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
metadata: {namespace: shop, name: healthy}
spec: {replicas: 3, template: {metadata: {labels: {app: healthy}}}}
---
kind: Pod
metadata: {namespace: shop, name: healthy-0, labels: {app: healthy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: healthy}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: healthy-1, labels: {app: healthy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: healthy}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: shop, name: healthy-2, labels: {app: healthy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: healthy}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: healthy}
spec: {minAvailable: 2, selector: {matchLabels: {app: healthy}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: rounds-to-two}
spec: {replicas: 3, template: {metadata: {labels: {app: rounds-to-two}}}}
---
kind: Pod
metadata: {namespace: shop, name: rounds-to-two-0, labels: {app: rounds-to-two}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rounds-to-two}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: rounds-to-two-1, labels: {app: rounds-to-two}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rounds-to-two}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: shop, name: rounds-to-two-2, labels: {app: rounds-to-two}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rounds-to-two}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: rounds-to-two}
spec: {minAvailable: 66%, selector: {matchLabels: {app: rounds-to-two}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: rounds-to-one}
spec: {replicas: 3, template: {metadata: {labels: {app: rounds-to-one}}}}
---
kind: Pod
metadata: {namespace: shop, name: rounds-to-one-0, labels: {app: rounds-to-one}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rounds-to-one}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: rounds-to-one-1, labels: {app: rounds-to-one}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rounds-to-one}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: shop, name: rounds-to-one-2, labels: {app: rounds-to-one}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rounds-to-one}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: rounds-to-one}
spec: {maxUnavailable: 10%, selector: {matchLabels: {app: rounds-to-one}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: all-on-one-node}
spec: {replicas: 3, template: {metadata: {labels: {app: all-on-one-node}}}}
---
kind: Pod
metadata: {namespace: shop, name: all-on-one-node-0, labels: {app: all-on-one-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: all-on-one-node}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: all-on-one-node-1, labels: {app: all-on-one-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: all-on-one-node}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: all-on-one-node-2, labels: {app: all-on-one-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: all-on-one-node}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: all-on-one-node}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: all-on-one-node}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: may-go-down}
spec: {replicas: 1, template: {metadata: {labels: {app: may-go-down}}}}
---
kind: Pod
metadata: {namespace: shop, name: may-go-down-0, labels: {app: may-go-down}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: may-go-down}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: may-go-down}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: may-go-down}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: keeps-none}
spec: {replicas: 1, template: {metadata: {labels: {app: keeps-none}}}}
---
kind: Pod
metadata: {namespace: shop, name: keeps-none-0, labels: {app: keeps-none}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: keeps-none}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: keeps-none}
spec: {minAvailable: 0, selector: {matchLabels: {app: keeps-none}}}
---
kind: DaemonSet
metadata: {namespace: shop, name: agent}
spec: {template: {metadata: {labels: {app: agent}}}}
---
kind: Pod
metadata: {namespace: shop, name: agent-0, labels: {app: agent}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: agent-1, labels: {app: agent}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: shop, name: agent-2, labels: {app: agent}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: agent}
spec: {maxUnavailable: 0, selector: {matchLabels: {app: agent}}}
---
kind: Pod
metadata: {namespace: shop, name: static-0, labels: {app: static}, annotations: {kubernetes.io/config.mirror: x}}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: static}
spec: {minAvailable: 1, selector: {matchLabels: {app: static}}}
---
# Finished and pending pods are evicted whatever their budgets say.
kind: Pod
metadata: {namespace: shop, name: done-0, labels: {app: done}}
spec: {nodeName: worker-0}
status: {phase: Succeeded}
---
kind: Pod
metadata: {namespace: shop, name: done-1, labels: {app: done}}
spec: {nodeName: worker-1}
status: {phase: Failed}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: done}
spec: {minAvailable: 2, selector: {matchLabels: {app: done}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: done-again}
spec: {minAvailable: 2, selector: {matchLabels: {app: done}}}
---
kind: Pod
metadata: {namespace: shop, name: never-started-0, labels: {app: never-started}}
spec: {nodeName: worker-0}
status: {phase: Pending}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: never-started}
spec: {minAvailable: 1, selector: {matchLabels: {app: never-started}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: leftover}
spec: {minAvailable: 1, selector: {matchLabels: {app: leftover}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: no-selector}
spec: {maxUnavailable: 0}
---
kind: PodDisruptionBudget
metadata: {namespace: elsewhere, name: healthy}
spec: {maxUnavailable: 0, selector: {matchLabels: {app: healthy}}}
---
# One budget over two workloads.
kind: ReplicaSet
metadata: {namespace: shop, name: blue}
spec: {replicas: 1, template: {metadata: {labels: {app: blue, tier: front}}}}
---
kind: Pod
metadata: {namespace: shop, name: blue-0, labels: {app: blue, tier: front}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: blue}]}
spec: {nodeName: worker-0}
---
kind: ReplicaSet
metadata: {namespace: shop, name: green}
spec: {replicas: 1, template: {metadata: {labels: {app: green, tier: front}}}}
---
kind: Pod
metadata: {namespace: shop, name: green-0, labels: {app: green, tier: front}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: green}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: front}
spec: {minAvailable: 1, selector: {matchLabels: {tier: front}}}
