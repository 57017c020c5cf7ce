kind: Node
metadata: {name: worker-0, labels: {topology.kubernetes.io/zone: a, set: main}}
---
kind: Node
metadata: {name: worker-1, labels: {topology.kubernetes.io/zone: a, set: main}}
---
kind: Node
metadata: {name: worker-2, labels: {topology.kubernetes.io/zone: b, set: main}}
---
kind: Node
metadata: {name: worker-3, labels: {topology.kubernetes.io/zone: b, set: main}}
---
kind: Node
metadata: {name: worker-4, labels: {topology.kubernetes.io/zone: c}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: honours-selector}
spec: {replicas: 4, template: {metadata: {labels: {app: honours-selector}}, spec: {nodeSelector: {set: main}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: honours-selector}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: honours-selector-0, labels: {app: honours-selector}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: honours-selector}]}
spec: {nodeName: worker-0, nodeSelector: {set: main}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: honours-selector}}}]}
---
kind: Pod
metadata: {namespace: shop, name: honours-selector-1, labels: {app: honours-selector}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: honours-selector}]}
spec: {nodeName: worker-0, nodeSelector: {set: main}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: honours-selector}}}]}
---
kind: Pod
metadata: {namespace: shop, name: honours-selector-2, labels: {app: honours-selector}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: honours-selector}]}
spec: {nodeName: worker-2, nodeSelector: {set: main}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: honours-selector}}}]}
---
kind: Pod
metadata: {namespace: shop, name: honours-selector-3, labels: {app: honours-selector}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: honours-selector}]}
spec: {nodeName: worker-2, nodeSelector: {set: main}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: honours-selector}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: honours-selector}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: honours-selector}}}
---
# Zone c counts, and stays empty.
kind: ReplicaSet
metadata: {namespace: shop, name: ignores-selector}
spec: {replicas: 4, template: {metadata: {labels: {app: ignores-selector}}, spec: {nodeSelector: {set: main}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: ignores-selector}}, nodeAffinityPolicy: Ignore}]}}}
---
kind: Pod
metadata: {namespace: shop, name: ignores-selector-0, labels: {app: ignores-selector}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: ignores-selector}]}
spec: {nodeName: worker-0, nodeSelector: {set: main}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: ignores-selector}}, nodeAffinityPolicy: Ignore}]}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: shop, name: ignores-selector-1, labels: {app: ignores-selector}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: ignores-selector}]}
spec: {nodeName: worker-0, nodeSelector: {set: main}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: ignores-selector}}, nodeAffinityPolicy: Ignore}]}
---
kind: Pod
metadata: {namespace: shop, name: ignores-selector-2, labels: {app: ignores-selector}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: ignores-selector}]}
spec: {nodeName: worker-2, nodeSelector: {set: main}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: ignores-selector}}, nodeAffinityPolicy: Ignore}]}
---
kind: Pod
metadata: {namespace: shop, name: ignores-selector-3, labels: {app: ignores-selector}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: ignores-selector}]}
spec: {nodeName: worker-2, nodeSelector: {set: main}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: ignores-selector}}, nodeAffinityPolicy: Ignore}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: ignores-selector}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: ignores-selector}}}
