kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
# The drained node still counts as a domain. With one pod left there, the other node may not have three.
kind: ReplicaSet
metadata: {namespace: shop, name: strict}
spec: {replicas: 4, template: {metadata: {labels: {app: strict}}, spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: strict}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: strict-0, labels: {app: strict}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: strict}]}
spec: {nodeName: worker-0, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: strict}}}]}
---
kind: Pod # want: block ReplacementUnschedulable "spread"
metadata: {namespace: shop, name: strict-1, labels: {app: strict}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: strict}]}
spec: {nodeName: worker-0, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: strict}}}]}
---
kind: Pod
metadata: {namespace: shop, name: strict-2, labels: {app: strict}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: strict}]}
spec: {nodeName: worker-1, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: strict}}}]}
---
kind: Pod
metadata: {namespace: shop, name: strict-3, labels: {app: strict}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: strict}]}
spec: {nodeName: worker-1, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: strict}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: strict}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: strict}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: honours-taints}
spec: {replicas: 4, template: {metadata: {labels: {app: honours-taints}}, spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: honours-taints}}, nodeTaintsPolicy: Honor}]}}}
---
kind: Pod
metadata: {namespace: shop, name: honours-taints-0, labels: {app: honours-taints}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: honours-taints}]}
spec: {nodeName: worker-0, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: honours-taints}}, nodeTaintsPolicy: Honor}]}
---
kind: Pod
metadata: {namespace: shop, name: honours-taints-1, labels: {app: honours-taints}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: honours-taints}]}
spec: {nodeName: worker-0, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: honours-taints}}, nodeTaintsPolicy: Honor}]}
---
kind: Pod
metadata: {namespace: shop, name: honours-taints-2, labels: {app: honours-taints}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: honours-taints}]}
spec: {nodeName: worker-1, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: honours-taints}}, nodeTaintsPolicy: Honor}]}
---
kind: Pod
metadata: {namespace: shop, name: honours-taints-3, labels: {app: honours-taints}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: honours-taints}]}
spec: {nodeName: worker-1, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: honours-taints}}, nodeTaintsPolicy: Honor}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: honours-taints}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: honours-taints}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: loose}
spec: {replicas: 4, template: {metadata: {labels: {app: loose}}, spec: {topologySpreadConstraints: [{maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: loose}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: loose-0, labels: {app: loose}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: loose}]}
spec: {nodeName: worker-0, topologySpreadConstraints: [{maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: loose}}}]}
---
kind: Pod
metadata: {namespace: shop, name: loose-1, labels: {app: loose}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: loose}]}
spec: {nodeName: worker-0, topologySpreadConstraints: [{maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: loose}}}]}
---
kind: Pod
metadata: {namespace: shop, name: loose-2, labels: {app: loose}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: loose}]}
spec: {nodeName: worker-1, topologySpreadConstraints: [{maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: loose}}}]}
---
kind: Pod
metadata: {namespace: shop, name: loose-3, labels: {app: loose}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: loose}]}
spec: {nodeName: worker-1, topologySpreadConstraints: [{maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: loose}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: loose}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: loose}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: anyway}
spec: {replicas: 4, template: {metadata: {labels: {app: anyway}}, spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: anyway}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: anyway-0, labels: {app: anyway}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: anyway}]}
spec: {nodeName: worker-0, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: anyway}}}]}
---
kind: Pod
metadata: {namespace: shop, name: anyway-1, labels: {app: anyway}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: anyway}]}
spec: {nodeName: worker-0, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: anyway}}}]}
---
kind: Pod
metadata: {namespace: shop, name: anyway-2, labels: {app: anyway}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: anyway}]}
spec: {nodeName: worker-1, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: anyway}}}]}
---
kind: Pod
metadata: {namespace: shop, name: anyway-3, labels: {app: anyway}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: anyway}]}
spec: {nodeName: worker-1, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: anyway}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: anyway}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: anyway}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: min-domains}
spec: {replicas: 4, template: {metadata: {labels: {app: min-domains}}, spec: {topologySpreadConstraints: [{maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: min-domains}}, nodeTaintsPolicy: Honor, minDomains: 2}]}}}
---
kind: Pod
metadata: {namespace: shop, name: min-domains-0, labels: {app: min-domains}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: min-domains}]}
spec: {nodeName: worker-0, topologySpreadConstraints: [{maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: min-domains}}, nodeTaintsPolicy: Honor, minDomains: 2}]}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: shop, name: min-domains-1, labels: {app: min-domains}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: min-domains}]}
spec: {nodeName: worker-0, topologySpreadConstraints: [{maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: min-domains}}, nodeTaintsPolicy: Honor, minDomains: 2}]}
---
kind: Pod
metadata: {namespace: shop, name: min-domains-2, labels: {app: min-domains}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: min-domains}]}
spec: {nodeName: worker-1, topologySpreadConstraints: [{maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: min-domains}}, nodeTaintsPolicy: Honor, minDomains: 2}]}
---
kind: Pod
metadata: {namespace: shop, name: min-domains-3, labels: {app: min-domains}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: min-domains}]}
spec: {nodeName: worker-1, topologySpreadConstraints: [{maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: min-domains}}, nodeTaintsPolicy: Honor, minDomains: 2}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: min-domains}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: min-domains}}}
