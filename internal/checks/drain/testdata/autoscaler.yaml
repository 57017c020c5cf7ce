kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
status: {allocatable: {cpu: 1}}
---
kind: ReplicaSet
metadata: {namespace: openshift-machine-api, name: cluster-autoscaler-default}
spec: {replicas: 1, template: {metadata: {labels: {app: cluster-autoscaler-default, k8s-app: cluster-autoscaler}}}}
---
kind: Pod
metadata: {namespace: openshift-machine-api, name: cluster-autoscaler-default-0, labels: {app: cluster-autoscaler-default, k8s-app: cluster-autoscaler}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cluster-autoscaler-default}]}
spec: {nodeName: worker-1}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, resources: {requests: {cpu: 3}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 3}}}]}
---
kind: Pod # want: warn ReplacementUnschedulable "autoscaler"
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 3}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
