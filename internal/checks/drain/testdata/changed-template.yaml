# A new pod comes from the template, where that has changed since the running ones were made.
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: StatefulSet
metadata: {namespace: shop, name: broken}
spec: {replicas: 2, updateStrategy: {type: OnDelete}, template: {metadata: {labels: {app: broken, controller-revision-hash: old}}, spec: {nodeSelector: {disk: gone}, containers: [{name: app}]}}}
status: {currentRevision: old, updateRevision: new}
---
kind: Pod
metadata: {namespace: shop, name: broken-0, labels: {app: broken, controller-revision-hash: old}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: broken}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: shop, name: broken-1, labels: {app: broken, controller-revision-hash: old}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: broken}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: broken}
spec: {minAvailable: 1, selector: {matchLabels: {app: broken}}}
---
kind: StatefulSet
metadata: {namespace: shop, name: fixed}
spec: {replicas: 2, updateStrategy: {type: OnDelete}, template: {metadata: {labels: {app: fixed, controller-revision-hash: old}}, spec: {containers: [{name: app}]}}}
status: {currentRevision: old, updateRevision: new}
---
kind: Pod
metadata: {namespace: shop, name: fixed-0, labels: {app: fixed, controller-revision-hash: old}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: fixed}]}
spec: {nodeName: worker-0, nodeSelector: {disk: gone}, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: shop, name: fixed-1, labels: {app: fixed, controller-revision-hash: old}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: fixed}]}
spec: {nodeName: worker-1, nodeSelector: {disk: gone}, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: fixed}
spec: {minAvailable: 1, selector: {matchLabels: {app: fixed}}}
