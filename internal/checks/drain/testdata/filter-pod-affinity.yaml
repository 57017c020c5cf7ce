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
kind: PodDisruptionBudget
metadata: {namespace: shop, name: one-per-node}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: one-per-node}}}
---
kind: DaemonSet
metadata: {namespace: shop, name: noisy}
spec: {template: {metadata: {labels: {app: noisy}}}}
---
kind: Pod
metadata: {namespace: shop, name: noisy-0, labels: {app: noisy}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: noisy}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: shop, name: noisy-1, labels: {app: noisy}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: noisy}]}
spec: {nodeName: worker-2}
---
kind: ReplicaSet
metadata: {namespace: shop, name: avoids}
spec: {replicas: 2, template: {metadata: {labels: {app: avoids}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}}]}}}}}
---
kind: Pod
metadata: {namespace: shop, name: avoids-0, labels: {app: avoids}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: avoids}]}
spec: {nodeName: worker-0, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}}]}}}
---
kind: Pod # want: block ReplacementUnschedulable "anti-affinity"
metadata: {namespace: shop, name: avoids-1, labels: {app: avoids}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: avoids}]}
spec: {nodeName: worker-0, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}}]}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: avoids}
spec: {minAvailable: 1, selector: {matchLabels: {app: avoids}}}
---
# The other direction: the pods that are there refuse the newcomer.
kind: DaemonSet
metadata: {namespace: shop, name: jealous}
spec: {template: {metadata: {labels: {app: jealous}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: avoided}}}]}}}}}
---
kind: Pod
metadata: {namespace: shop, name: jealous-0, labels: {app: jealous}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: jealous}]}
spec: {nodeName: worker-1, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: avoided}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: jealous-1, labels: {app: jealous}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: jealous}]}
spec: {nodeName: worker-2, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: avoided}}}]}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: avoided}
spec: {replicas: 2, template: {metadata: {labels: {app: avoided}}}}
---
kind: Pod
metadata: {namespace: shop, name: avoided-0, labels: {app: avoided}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: avoided}]}
spec: {nodeName: worker-0}
---
kind: Pod # want: block ReplacementUnschedulable "anti-affinity"
metadata: {namespace: shop, name: avoided-1, labels: {app: avoided}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: avoided}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: avoided}
spec: {minAvailable: 1, selector: {matchLabels: {app: avoided}}}
---
# A term looks only at its own namespace.
kind: ReplicaSet
metadata: {namespace: other, name: avoids}
spec: {replicas: 2, template: {metadata: {labels: {app: avoids}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}}]}}}}}
---
kind: Pod
metadata: {namespace: other, name: avoids-0, labels: {app: avoids}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: avoids}]}
spec: {nodeName: worker-0, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}}]}}}
---
kind: Pod
metadata: {namespace: other, name: avoids-1, labels: {app: avoids}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: avoids}]}
spec: {nodeName: worker-0, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}}]}}}
---
kind: PodDisruptionBudget
metadata: {namespace: other, name: avoids}
spec: {minAvailable: 1, selector: {matchLabels: {app: avoids}}}
---
kind: ReplicaSet
metadata: {namespace: other, name: avoids-everywhere}
spec: {replicas: 2, template: {metadata: {labels: {app: avoids-everywhere}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}, namespaceSelector: {}}]}}}}}
---
kind: Pod
metadata: {namespace: other, name: avoids-everywhere-0, labels: {app: avoids-everywhere}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: avoids-everywhere}]}
spec: {nodeName: worker-0, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}, namespaceSelector: {}}]}}}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: other, name: avoids-everywhere-1, labels: {app: avoids-everywhere}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: avoids-everywhere}]}
spec: {nodeName: worker-0, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}, namespaceSelector: {}}]}}}
---
kind: PodDisruptionBudget
metadata: {namespace: other, name: avoids-everywhere}
spec: {minAvailable: 1, selector: {matchLabels: {app: avoids-everywhere}}}
---
kind: DaemonSet
metadata: {namespace: shop, name: anchor}
spec: {template: {metadata: {labels: {app: anchor}}}}
---
kind: Pod
metadata: {namespace: shop, name: anchor-0, labels: {app: anchor}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: anchor}]}
spec: {nodeName: worker-0}
---
kind: ReplicaSet
metadata: {namespace: shop, name: needs-anchor}
spec: {replicas: 2, template: {metadata: {labels: {app: needs-anchor}}, spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: anchor}}}]}}}}}
---
kind: Pod
metadata: {namespace: shop, name: needs-anchor-0, labels: {app: needs-anchor}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: needs-anchor}]}
spec: {nodeName: worker-0, affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: anchor}}}]}}}
---
kind: Pod # want: block ReplacementUnschedulable "affinity"
metadata: {namespace: shop, name: needs-anchor-1, labels: {app: needs-anchor}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: needs-anchor}]}
spec: {nodeName: worker-0, affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: anchor}}}]}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: needs-anchor}
spec: {minAvailable: 1, selector: {matchLabels: {app: needs-anchor}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: needs-noisy}
spec: {replicas: 2, template: {metadata: {labels: {app: needs-noisy}}, spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}}]}}}}}
---
kind: Pod
metadata: {namespace: shop, name: needs-noisy-0, labels: {app: needs-noisy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: needs-noisy}]}
spec: {nodeName: worker-1, affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: needs-noisy-1, labels: {app: needs-noisy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: needs-noisy}]}
spec: {nodeName: worker-1, affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}}]}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: needs-noisy}
spec: {minAvailable: 1, selector: {matchLabels: {app: needs-noisy}}}
---
# The replacement must join the pod that is held.
kind: ReplicaSet
metadata: {namespace: shop, name: huddle}
spec: {replicas: 2, template: {metadata: {labels: {app: huddle}}, spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: huddle}}}]}}}}}
---
kind: Pod
metadata: {namespace: shop, name: huddle-0, labels: {app: huddle}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: huddle}]}
spec: {nodeName: worker-0, affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: huddle}}}]}}}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: shop, name: huddle-1, labels: {app: huddle}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: huddle}]}
spec: {nodeName: worker-0, affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: huddle}}}]}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: huddle}
spec: {minAvailable: 1, selector: {matchLabels: {app: huddle}}}
