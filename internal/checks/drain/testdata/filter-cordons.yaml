# run: pre --pool worker
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: spare-0, labels: {set: a}}
spec: {unschedulable: true}
---
kind: Node
metadata: {name: spare-1, labels: {set: b}}
spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}]}
---
kind: Node
metadata: {name: spare-2, labels: {set: c}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: to-cordoned}
spec: {replicas: 2, template: {metadata: {labels: {app: to-cordoned}}, spec: {nodeSelector: {set: a}}}}
---
kind: Pod
metadata: {namespace: shop, name: to-cordoned-0, labels: {app: to-cordoned}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: to-cordoned}]}
spec: {nodeName: worker-0, nodeSelector: {set: a}}
---
kind: Pod # want: block ReplacementUnschedulable "cordoned"
metadata: {namespace: shop, name: to-cordoned-1, labels: {app: to-cordoned}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: to-cordoned}]}
spec: {nodeName: worker-0, nodeSelector: {set: a}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: to-cordoned}
spec: {minAvailable: 1, selector: {matchLabels: {app: to-cordoned}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: to-unready}
spec: {replicas: 2, template: {metadata: {labels: {app: to-unready}}, spec: {nodeSelector: {set: b}}}}
---
kind: Pod
metadata: {namespace: shop, name: to-unready-0, labels: {app: to-unready}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: to-unready}]}
spec: {nodeName: worker-0, nodeSelector: {set: b}}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: shop, name: to-unready-1, labels: {app: to-unready}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: to-unready}]}
spec: {nodeName: worker-0, nodeSelector: {set: b}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: to-unready}
spec: {minAvailable: 1, selector: {matchLabels: {app: to-unready}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: to-healthy}
spec: {replicas: 2, template: {metadata: {labels: {app: to-healthy}}, spec: {nodeSelector: {set: c}}}}
---
kind: Pod
metadata: {namespace: shop, name: to-healthy-0, labels: {app: to-healthy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: to-healthy}]}
spec: {nodeName: worker-0, nodeSelector: {set: c}}
---
kind: Pod
metadata: {namespace: shop, name: to-healthy-1, labels: {app: to-healthy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: to-healthy}]}
spec: {nodeName: worker-0, nodeSelector: {set: c}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: to-healthy}
spec: {minAvailable: 1, selector: {matchLabels: {app: to-healthy}}}
