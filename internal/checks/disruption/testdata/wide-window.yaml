kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}, maxUnavailable: 2}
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
kind: ReplicaSet # want: warn Outage
metadata: {namespace: shop, name: same-batch}
spec: {replicas: 2, template: {metadata: {labels: {app: same-batch}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: same-batch}}}]}}}}}
---
kind: Pod
metadata: {namespace: shop, name: same-batch-0, labels: {app: same-batch}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: same-batch}]}
spec: {nodeName: worker-0, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: same-batch}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: same-batch-1, labels: {app: same-batch}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: same-batch}]}
spec: {nodeName: worker-1, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: same-batch}}}]}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: three-apart}
spec: {replicas: 4, template: {metadata: {labels: {app: three-apart}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: three-apart}}}]}}}}}
---
kind: Pod
metadata: {namespace: shop, name: three-apart-0, labels: {app: three-apart}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: three-apart}]}
spec: {nodeName: worker-0, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: three-apart}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: three-apart-1, labels: {app: three-apart}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: three-apart}]}
spec: {nodeName: worker-1, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: three-apart}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: three-apart-2, labels: {app: three-apart}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: three-apart}]}
spec: {nodeName: worker-2, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: three-apart}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: three-apart-3, labels: {app: three-apart}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: three-apart}]}
spec: {nodeName: worker-3, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: three-apart}}}]}}}
