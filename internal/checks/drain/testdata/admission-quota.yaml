kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: ResourceQuota
metadata: {namespace: lowered, name: quota}
spec: {hard: {pods: 1}}
status: {hard: {pods: 1}, used: {pods: 2}}
---
kind: ReplicaSet
metadata: {namespace: lowered, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
---
kind: Pod
metadata: {namespace: lowered, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0}
---
kind: Pod # want: block ReplacementRefused "quota"
metadata: {namespace: lowered, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: lowered, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
# An evicted pod gives back its share.
kind: ResourceQuota
metadata: {namespace: full, name: quota}
spec: {hard: {pods: 2}}
status: {hard: {pods: 2}, used: {pods: 2}}
---
kind: ReplicaSet
metadata: {namespace: full, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
---
kind: Pod
metadata: {namespace: full, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: full, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: full, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: ResourceQuota
metadata: {namespace: cpu, name: quota}
spec: {hard: {requests.cpu: 1}}
status: {hard: {requests.cpu: 1}, used: {requests.cpu: 2}}
---
kind: ReplicaSet
metadata: {namespace: cpu, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, resources: {requests: {cpu: 1}}}]}}}
---
kind: Pod
metadata: {namespace: cpu, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 1}}}]}
---
kind: Pod # want: block ReplacementRefused "cpu"
metadata: {namespace: cpu, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {requests: {cpu: 1}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: cpu, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
# The quota came after the pods, and demands a limit that they do not set.
kind: ResourceQuota
metadata: {namespace: limits, name: quota}
spec: {hard: {limits.memory: 9Gi}}
status: {hard: {limits.memory: 9Gi}, used: {limits.memory: 0}}
---
kind: ReplicaSet
metadata: {namespace: limits, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, resources: {requests: {cpu: 10m}}}]}}}
---
kind: Pod
metadata: {namespace: limits, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 10m}}}]}
---
kind: Pod # want: block ReplacementRefused "limits.memory"
metadata: {namespace: limits, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {requests: {cpu: 10m}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: limits, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: ResourceQuota
metadata: {namespace: defaulted, name: quota}
spec: {hard: {limits.memory: 9Gi}}
status: {hard: {limits.memory: 9Gi}, used: {limits.memory: 0}}
---
kind: LimitRange
metadata: {namespace: defaulted, name: defaults}
spec: {limits: [{type: Container, default: {memory: 1Gi}}]}
---
kind: ReplicaSet
metadata: {namespace: defaulted, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, resources: {requests: {cpu: 10m}}}]}}}
---
kind: Pod
metadata: {namespace: defaulted, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 10m}}}]}
---
kind: Pod
metadata: {namespace: defaulted, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {requests: {cpu: 10m}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: defaulted, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: ResourceQuota
metadata: {namespace: scoped, name: quota}
spec: {hard: {pods: 0}, scopes: [Terminating]}
status: {hard: {pods: 0}, used: {pods: 0}}
---
kind: ReplicaSet
metadata: {namespace: scoped, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
---
kind: Pod
metadata: {namespace: scoped, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: scoped, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: scoped, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: ResourceQuota
metadata: {namespace: secrets, name: quota}
spec: {hard: {secrets: 1}}
status: {hard: {secrets: 1}, used: {secrets: 5}}
---
kind: ReplicaSet
metadata: {namespace: secrets, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
---
kind: Pod
metadata: {namespace: secrets, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: secrets, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: secrets, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
