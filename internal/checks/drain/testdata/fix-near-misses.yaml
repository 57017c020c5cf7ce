# Each of the other nodes turns the pod away twice, so neither a label nor an uncordon helps.
kind: Node
metadata: {name: worker-0, labels: {disk: fast}}
---
kind: Node
metadata: {name: worker-1}
status: {allocatable: {cpu: "1"}}
---
kind: Node
metadata: {name: worker-2, labels: {disk: fast}}
spec: {unschedulable: true}
status: {allocatable: {cpu: "1"}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, resources: {requests: {cpu: "2"}}}], nodeSelector: {disk: fast}}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: "2"}}}], nodeSelector: {disk: fast}}
---
kind: Pod # want: block ReplacementUnschedulable "\n# Add a node that it can run on. Or:"
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: "2"}}}], nodeSelector: {disk: fast}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
