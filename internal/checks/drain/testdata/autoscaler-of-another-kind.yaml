kind: Node
metadata: {name: worker-0, annotations: {machine.openshift.io/machine: openshift-machine-api/large-x7k2p}}
---
kind: Node
metadata: {name: worker-1, annotations: {machine.openshift.io/machine: openshift-machine-api/small-b4n9q}}
status: {allocatable: {cpu: 1}}
---
kind: Pod
metadata: {namespace: karpenter, name: karpenter, labels: {app.kubernetes.io/name: karpenter}}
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
kind: Pod # want: warn ReplacementUnschedulable "autoscaler may add a node"
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 3}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: pinned}
spec: {replicas: 2, template: {metadata: {labels: {app: pinned}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}}}}
---
kind: Pod
metadata: {namespace: shop, name: pinned-0, labels: {app: pinned}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: shop, name: pinned-1, labels: {app: pinned}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: pinned}
spec: {minAvailable: 1, selector: {matchLabels: {app: pinned}}}
