# The other node is full, and nothing else keeps the pod off it.
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, resources: {requests: {cpu: "3"}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: "3"}}}]}
---
kind: Pod # want: block ReplacementUnschedulable "1 node lacks CPU[^\n]*\n# Make room for 3 CPU on worker-1, or add a node. Or:"
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: "3"}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: db}
spec: {replicas: 1, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, resources: {requests: {cpu: "7"}}}], nodeSelector: {kubernetes.io/hostname: worker-1}}}}
---
kind: Pod
metadata: {namespace: shop, name: db-0, labels: {app: db}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: db}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {requests: {cpu: "7"}}}], nodeSelector: {kubernetes.io/hostname: worker-1}}
