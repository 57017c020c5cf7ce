# There is room for one replacement. The drain stalls only if the pod with no budget takes it.
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
status: {allocatable: {cpu: 3}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: batch}
spec: {replicas: 1, template: {metadata: {labels: {app: batch}}, spec: {containers: [{name: app, resources: {requests: {cpu: 2}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: batch-0, labels: {app: batch}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: batch}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 2}}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, resources: {requests: {cpu: 2}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 2}}}]}
---
kind: Pod # want: warn ReplacementUnschedulable "may stall.* of \d+ rehearsals"
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 2}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
