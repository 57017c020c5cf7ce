# The cordoned node takes one of the two places, and is not drained.
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}, maxUnavailable: 2}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: "", disk: ssd}}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: "", disk: ssd}}
---
kind: Node
metadata: {name: worker-2, labels: {node-role.kubernetes.io/worker: ""}}
spec: {unschedulable: true}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 4, template: {metadata: {labels: {app: web}}, spec: {nodeSelector: {disk: ssd}}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, nodeSelector: {disk: ssd}}
---
kind: Pod
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, nodeSelector: {disk: ssd}}
---
kind: Pod
metadata: {namespace: shop, name: web-2, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, nodeSelector: {disk: ssd}}
---
kind: Pod
metadata: {namespace: shop, name: web-3, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, nodeSelector: {disk: ssd}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
