kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: PersistentVolume
metadata: {name: once}
spec: {accessModes: [ReadWriteOnce], csi: {driver: disk.example.com, volumeHandle: once}, claimRef: {namespace: shop, name: once}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: once}
spec: {volumeName: once, accessModes: [ReadWriteOnce]}
status: {phase: Bound}
---
kind: VolumeAttachment
metadata: {name: once}
spec: {nodeName: worker-0, source: {persistentVolumeName: once}}
status: {attached: true}
---
kind: ReplicaSet
metadata: {namespace: shop, name: once}
spec: {replicas: 2, template: {metadata: {labels: {app: once}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: once}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: once-0, labels: {app: once}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: once}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: once}}]}
---
kind: Pod # want: block ReplacementUnschedulable "volume"
metadata: {namespace: shop, name: once-1, labels: {app: once}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: once}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: once}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: once}
spec: {minAvailable: 1, selector: {matchLabels: {app: once}}}
---
kind: PersistentVolume
metadata: {name: many}
spec: {accessModes: [ReadWriteMany], csi: {driver: disk.example.com, volumeHandle: many}, claimRef: {namespace: shop, name: many}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: many}
spec: {volumeName: many, accessModes: [ReadWriteMany]}
status: {phase: Bound}
---
kind: VolumeAttachment
metadata: {name: many}
spec: {nodeName: worker-0, source: {persistentVolumeName: many}}
status: {attached: true}
---
kind: ReplicaSet
metadata: {namespace: shop, name: many}
spec: {replicas: 2, template: {metadata: {labels: {app: many}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: many}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: many-0, labels: {app: many}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: many}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: many}}]}
---
kind: Pod
metadata: {namespace: shop, name: many-1, labels: {app: many}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: many}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: many}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: many}
spec: {minAvailable: 1, selector: {matchLabels: {app: many}}}
