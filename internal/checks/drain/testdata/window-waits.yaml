# Three nodes go at once. Each held pod leaves when an earlier node is back.
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}, maxUnavailable: 3}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-2, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-3, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: one-per-node}
spec: {replicas: 4, template: {metadata: {labels: {app: one-per-node}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: one-per-node}}}]}}}}}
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
kind: Pod
metadata: {namespace: shop, name: one-per-node-3, labels: {app: one-per-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: one-per-node}]}
spec: {nodeName: worker-3, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: one-per-node}}}]}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: one-per-node}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: one-per-node}}}
