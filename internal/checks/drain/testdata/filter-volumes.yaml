kind: Node
metadata: {name: worker-0, labels: {topology.kubernetes.io/zone: a}}
---
kind: Node
metadata: {name: worker-1, labels: {topology.kubernetes.io/zone: b}}
---
kind: Node
metadata: {name: worker-2, labels: {topology.kubernetes.io/zone: b}}
---
kind: PersistentVolume
metadata: {name: lonely}
spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [a]}]}]}}, claimRef: {namespace: shop, name: lonely}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: lonely}
spec: {volumeName: lonely}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: lonely}
spec: {replicas: 2, template: {metadata: {labels: {app: lonely}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: lonely}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: lonely-0, labels: {app: lonely}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: lonely}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: lonely}}]}
---
kind: Pod # want: block ReplacementUnschedulable "volume"
metadata: {namespace: shop, name: lonely-1, labels: {app: lonely}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: lonely}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: lonely}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: lonely}
spec: {minAvailable: 1, selector: {matchLabels: {app: lonely}}}
---
kind: PersistentVolume
metadata: {name: shared}
spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [b]}]}]}}, accessModes: [ReadWriteMany], claimRef: {namespace: shop, name: shared}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: shared}
spec: {volumeName: shared}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: shared}
spec: {replicas: 2, template: {metadata: {labels: {app: shared}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: shared}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: shared-0, labels: {app: shared}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: shared}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: shared}}]}
---
kind: Pod
metadata: {namespace: shop, name: shared-1, labels: {app: shared}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: shared}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: shared}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: shared}
spec: {minAvailable: 1, selector: {matchLabels: {app: shared}}}
---
kind: PersistentVolume
metadata: {name: labelled, labels: {topology.kubernetes.io/zone: a}}
spec: {claimRef: {namespace: shop, name: labelled}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: labelled}
spec: {volumeName: labelled}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: labelled}
spec: {replicas: 2, template: {metadata: {labels: {app: labelled}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: labelled}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: labelled-0, labels: {app: labelled}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: labelled}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: labelled}}]}
---
kind: Pod # want: block ReplacementUnschedulable "volume"
metadata: {namespace: shop, name: labelled-1, labels: {app: labelled}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: labelled}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: labelled}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: labelled}
spec: {minAvailable: 1, selector: {matchLabels: {app: labelled}}}
---
kind: PersistentVolume
metadata: {name: local-0}
spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-0]}]}]}}, claimRef: {namespace: shop, name: local-0}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: local-0}
spec: {volumeName: local-0}
status: {phase: Bound}
---
kind: PersistentVolume
metadata: {name: local-1}
spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]}]}}, claimRef: {namespace: shop, name: local-1}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: local-1}
spec: {volumeName: local-1}
status: {phase: Bound}
---
kind: PersistentVolume
metadata: {name: local-2}
spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]}]}}, claimRef: {namespace: shop, name: local-2}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: local-2}
spec: {volumeName: local-2}
status: {phase: Bound}
---
kind: StatefulSet
metadata: {namespace: shop, name: local}
spec: {replicas: 3, template: {metadata: {labels: {app: local}}}}
---
kind: Pod
metadata: {namespace: shop, name: local-0, labels: {app: local}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: local}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: local-0}}]}
---
kind: Pod
metadata: {namespace: shop, name: local-1, labels: {app: local}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: local}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: local-1}}]}
---
kind: Pod
metadata: {namespace: shop, name: local-2, labels: {app: local}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: local}]}
spec: {nodeName: worker-2, volumes: [{name: data, persistentVolumeClaim: {claimName: local-2}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: local}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: local}}}
