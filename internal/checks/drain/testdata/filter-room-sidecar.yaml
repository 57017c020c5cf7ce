# Each workload has two nodes. The second is too small for one, and just enough for the other.
kind: Node
metadata: {name: short-0, labels: {set: short}}
status: {allocatable: {cpu: 6}}
---
kind: Node
metadata: {name: short-1, labels: {set: short}}
status: {allocatable: {cpu: 2}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: short}
spec: {replicas: 2, template: {metadata: {labels: {app: short}}, spec: {nodeSelector: {set: short}, initContainers: [{name: proxy, restartPolicy: Always, resources: {requests: {cpu: 2}}}], containers: [{name: app, resources: {requests: {cpu: 1}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: short-0, labels: {app: short}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: short}]}
spec: {nodeName: short-0, nodeSelector: {set: short}, initContainers: [{name: proxy, restartPolicy: Always, resources: {requests: {cpu: 2}}}], containers: [{name: app, resources: {requests: {cpu: 1}}}]}
---
kind: Pod # want: block ReplacementUnschedulable "CPU"
metadata: {namespace: shop, name: short-1, labels: {app: short}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: short}]}
spec: {nodeName: short-0, nodeSelector: {set: short}, initContainers: [{name: proxy, restartPolicy: Always, resources: {requests: {cpu: 2}}}], containers: [{name: app, resources: {requests: {cpu: 1}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: short}
spec: {minAvailable: 1, selector: {matchLabels: {app: short}}}
---
kind: Node
metadata: {name: fits-0, labels: {set: fits}}
status: {allocatable: {cpu: 6}}
---
kind: Node
metadata: {name: fits-1, labels: {set: fits}}
status: {allocatable: {cpu: 6}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: fits}
spec: {replicas: 2, template: {metadata: {labels: {app: fits}}, spec: {nodeSelector: {set: fits}, initContainers: [{name: proxy, restartPolicy: Always, resources: {requests: {cpu: 2}}}], containers: [{name: app, resources: {requests: {cpu: 1}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: fits-0, labels: {app: fits}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: fits}]}
spec: {nodeName: fits-0, nodeSelector: {set: fits}, initContainers: [{name: proxy, restartPolicy: Always, resources: {requests: {cpu: 2}}}], containers: [{name: app, resources: {requests: {cpu: 1}}}]}
---
kind: Pod
metadata: {namespace: shop, name: fits-1, labels: {app: fits}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: fits}]}
spec: {nodeName: fits-0, nodeSelector: {set: fits}, initContainers: [{name: proxy, restartPolicy: Always, resources: {requests: {cpu: 2}}}], containers: [{name: app, resources: {requests: {cpu: 1}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: fits}
spec: {minAvailable: 1, selector: {matchLabels: {app: fits}}}
