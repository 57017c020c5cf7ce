# Each filler waits for its own node and takes it back before the next drain begins, so web never gets the room.
kind: Node
metadata: {name: worker-0}
status: {allocatable: {cpu: 4}}
---
kind: Node
metadata: {name: worker-1}
status: {allocatable: {cpu: 4}}
---
kind: Node
metadata: {name: worker-2}
status: {allocatable: {cpu: 4}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: first}
spec: {replicas: 1}
---
kind: Pod
metadata: {namespace: shop, name: first-0, labels: {app: first}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: first}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 3}}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: second}
spec: {replicas: 1}
---
kind: Pod
metadata: {namespace: shop, name: second-0, labels: {app: second}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: second}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {requests: {cpu: 3}}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 2}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-2, containers: [{name: app, resources: {requests: {cpu: 2}}}]}
---
kind: Pod # want: block ReplacementUnschedulable "2 nodes lack CPU"
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-2, containers: [{name: app, resources: {requests: {cpu: 2}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
