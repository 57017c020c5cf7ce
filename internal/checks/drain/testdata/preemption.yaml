kind: PriorityClass
metadata: {name: high}
value: 1000
---
kind: PriorityClass
metadata: {name: polite}
value: 1000
preemptionPolicy: Never
---
kind: Node
metadata: {name: outranks-0, labels: {set: outranks}}
---
kind: Node
metadata: {name: outranks-1, labels: {set: outranks}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: outranks-filler}
spec: {replicas: 1, template: {metadata: {labels: {app: outranks-filler}}, spec: {nodeSelector: {set: outranks}, containers: [{name: app, resources: {requests: {cpu: 7}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: outranks-filler-0, labels: {app: outranks-filler}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: outranks-filler}]}
spec: {nodeName: outranks-1, nodeSelector: {set: outranks}, containers: [{name: app, resources: {requests: {cpu: 7}}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: outranks}
spec: {replicas: 2, template: {metadata: {labels: {app: outranks}}, spec: {nodeSelector: {set: outranks}, containers: [{name: app, resources: {requests: {cpu: 3}}}], priorityClassName: high, priority: 1000}}}
---
kind: Pod
metadata: {namespace: shop, name: outranks-0, labels: {app: outranks}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: outranks}]}
spec: {nodeName: outranks-0, nodeSelector: {set: outranks}, containers: [{name: app, resources: {requests: {cpu: 3}}}], priorityClassName: high, priority: 1000}
---
kind: Pod
metadata: {namespace: shop, name: outranks-1, labels: {app: outranks}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: outranks}]}
spec: {nodeName: outranks-0, nodeSelector: {set: outranks}, containers: [{name: app, resources: {requests: {cpu: 3}}}], priorityClassName: high, priority: 1000}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: outranks}
spec: {minAvailable: 1, selector: {matchLabels: {app: outranks}}}
---
kind: Node
metadata: {name: polite-0, labels: {set: polite}}
---
kind: Node
metadata: {name: polite-1, labels: {set: polite}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: polite-filler}
spec: {replicas: 1, template: {metadata: {labels: {app: polite-filler}}, spec: {nodeSelector: {set: polite}, containers: [{name: app, resources: {requests: {cpu: 7}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: polite-filler-0, labels: {app: polite-filler}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: polite-filler}]}
spec: {nodeName: polite-1, nodeSelector: {set: polite}, containers: [{name: app, resources: {requests: {cpu: 7}}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: polite}
spec: {replicas: 2, template: {metadata: {labels: {app: polite}}, spec: {nodeSelector: {set: polite}, containers: [{name: app, resources: {requests: {cpu: 3}}}], priorityClassName: polite, priority: 1000, preemptionPolicy: Never}}}
---
kind: Pod
metadata: {namespace: shop, name: polite-0, labels: {app: polite}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: polite}]}
spec: {nodeName: polite-0, nodeSelector: {set: polite}, containers: [{name: app, resources: {requests: {cpu: 3}}}], priorityClassName: polite, priority: 1000, preemptionPolicy: Never}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: shop, name: polite-1, labels: {app: polite}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: polite}]}
spec: {nodeName: polite-0, nodeSelector: {set: polite}, containers: [{name: app, resources: {requests: {cpu: 3}}}], priorityClassName: polite, priority: 1000, preemptionPolicy: Never}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: polite}
spec: {minAvailable: 1, selector: {matchLabels: {app: polite}}}
---
kind: Node
metadata: {name: equal-0, labels: {set: equal}}
---
kind: Node
metadata: {name: equal-1, labels: {set: equal}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: equal-filler}
spec: {replicas: 1, template: {metadata: {labels: {app: equal-filler}}, spec: {nodeSelector: {set: equal}, containers: [{name: app, resources: {requests: {cpu: 7}}}], priorityClassName: high, priority: 1000}}}
---
kind: Pod
metadata: {namespace: shop, name: equal-filler-0, labels: {app: equal-filler}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: equal-filler}]}
spec: {nodeName: equal-1, nodeSelector: {set: equal}, containers: [{name: app, resources: {requests: {cpu: 7}}}], priorityClassName: high, priority: 1000}
---
kind: ReplicaSet
metadata: {namespace: shop, name: equal}
spec: {replicas: 2, template: {metadata: {labels: {app: equal}}, spec: {nodeSelector: {set: equal}, containers: [{name: app, resources: {requests: {cpu: 3}}}], priorityClassName: high, priority: 1000}}}
---
kind: Pod
metadata: {namespace: shop, name: equal-0, labels: {app: equal}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: equal}]}
spec: {nodeName: equal-0, nodeSelector: {set: equal}, containers: [{name: app, resources: {requests: {cpu: 3}}}], priorityClassName: high, priority: 1000}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: shop, name: equal-1, labels: {app: equal}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: equal}]}
spec: {nodeName: equal-0, nodeSelector: {set: equal}, containers: [{name: app, resources: {requests: {cpu: 3}}}], priorityClassName: high, priority: 1000}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: equal}
spec: {minAvailable: 1, selector: {matchLabels: {app: equal}}}
