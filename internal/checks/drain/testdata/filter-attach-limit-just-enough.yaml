kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: CSINode
metadata: {name: worker-0}
spec: {drivers: [{name: ebs.csi.aws.com, nodeID: a, allocatable: {count: 3}}]}
---
kind: CSINode
metadata: {name: worker-1}
spec: {drivers: [{name: ebs.csi.aws.com, nodeID: a, allocatable: {count: 3}}]}
---
kind: StatefulSet
metadata: {namespace: shop, name: db}
spec: {replicas: 2, template: {metadata: {labels: {app: db}}}}
---
kind: Pod
metadata: {namespace: shop, name: db-0, labels: {app: db}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-0}}]}
---
kind: Pod
metadata: {namespace: shop, name: db-1, labels: {app: db}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-1}}]}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data-db-0}
spec: {volumeName: data-db-0}
---
kind: PersistentVolume
metadata: {name: data-db-0}
spec: {csi: {driver: ebs.csi.aws.com, volumeHandle: h}}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data-db-1}
spec: {volumeName: data-db-1}
---
kind: PersistentVolume
metadata: {name: data-db-1}
spec: {csi: {driver: ebs.csi.aws.com, volumeHandle: h}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: db}
spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}
---
kind: Pod
metadata: {namespace: shop, name: archive}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: archive}}]}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: archive}
spec: {volumeName: archive}
---
kind: PersistentVolume
metadata: {name: archive}
spec: {awsElasticBlockStore: {volumeID: a}}
