# run: pre --pool blue
kind: Infrastructure
metadata: {name: cluster}
status: {controlPlaneTopology: External}
---
kind: Node
metadata: {name: blue-0, labels: {hypershift.openshift.io/nodePool: blue}}
---
kind: Node
metadata: {name: green-0, labels: {hypershift.openshift.io/nodePool: green}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: on-blue}
spec: {replicas: 1, template: {metadata: {labels: {app: on-blue}}}}
---
kind: Pod # want: block BudgetExhausted
metadata: {namespace: shop, name: on-blue-0, labels: {app: on-blue}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: on-blue}]}
spec: {nodeName: blue-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: on-blue}
spec: {minAvailable: 1, selector: {matchLabels: {app: on-blue}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: on-green}
spec: {replicas: 1, template: {metadata: {labels: {app: on-green}}}}
---
kind: Pod
metadata: {namespace: shop, name: on-green-0, labels: {app: on-green}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: on-green}]}
spec: {nodeName: green-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: on-green}
spec: {minAvailable: 1, selector: {matchLabels: {app: on-green}}}
