kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: Network
metadata: {name: cluster}
status: {clusterNetwork: [{cidr: 10.128.0.0/14}, {cidr: "fd01::/48"}], serviceNetwork: [172.30.0.0/16]}
---
kind: PersistentVolume # want: block RecyclerOutlivesServer "10.128.9.9.*Retain"
metadata: {name: server-gone}
spec: {nfs: {server: "10.128.9.9", path: /}, persistentVolumeReclaimPolicy: Recycle, claimRef: {namespace: shop, name: server-gone}}
status: {phase: Released}
---
kind: PersistentVolume # want: block RecyclerOutlivesServer
metadata: {name: failed}
spec: {nfs: {server: "172.30.9.9", path: /}, persistentVolumeReclaimPolicy: Recycle, claimRef: {namespace: shop, name: failed}}
status: {phase: Failed}
---
kind: PersistentVolume # want: warn ServerGone
metadata: {name: retained}
spec: {nfs: {server: "10.128.9.10", path: /}, persistentVolumeReclaimPolicy: Retain, claimRef: {namespace: shop, name: retained}}
status: {phase: Released}
---
kind: ReplicaSet
metadata: {namespace: shop, name: pinned}
spec: {replicas: 1, template: {metadata: {labels: {app: pinned}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: pinned-0, labels: {app: pinned}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: pinned}
spec: {clusterIP: 172.30.1.1, selector: {app: pinned}}
---
kind: PersistentVolume # want: block RecyclerOutlivesServer "worker-0 drains"
metadata: {name: claim-going}
spec: {nfs: {server: "172.30.1.1", path: /}, persistentVolumeReclaimPolicy: Recycle, claimRef: {namespace: shop, name: claim-going}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: claim-going, deletionTimestamp: 1m ago}
spec: {volumeName: claim-going}
status: {phase: Bound}
---
kind: PersistentVolume
metadata: {name: claim-stays}
spec: {nfs: {server: "172.30.1.1", path: /}, persistentVolumeReclaimPolicy: Recycle, claimRef: {namespace: shop, name: claim-stays}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: claim-stays}
spec: {volumeName: claim-stays}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: moves}
spec: {replicas: 1, template: {metadata: {labels: {app: moves}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: moves-0, labels: {app: moves}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: moves}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: moves}
spec: {clusterIP: 172.30.1.2, selector: {app: moves}}
---
kind: PersistentVolume
metadata: {name: server-moves}
spec: {nfs: {server: "172.30.1.2", path: /}, persistentVolumeReclaimPolicy: Recycle, claimRef: {namespace: shop, name: server-moves}}
status: {phase: Released}
---
# The claim is deleted with the pod that owns it.
kind: ReplicaSet
metadata: {namespace: shop, name: for-scratch}
spec: {replicas: 1, template: {metadata: {labels: {app: for-scratch}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: for-scratch-0, labels: {app: for-scratch}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: for-scratch}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: for-scratch}
spec: {clusterIP: 172.30.1.3, selector: {app: for-scratch}}
---
kind: PersistentVolume # want: block RecyclerOutlivesServer # want: block ServerBesideClient
metadata: {name: job-scratch}
spec: {nfs: {server: "172.30.1.3", path: /}, persistentVolumeReclaimPolicy: Recycle, claimRef: {namespace: shop, name: job-scratch}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: job-scratch, ownerReferences: [{apiVersion: v1, kind: Pod, name: job}]}
spec: {volumeName: job-scratch}
status: {phase: Bound}
---
kind: Pod
metadata: {namespace: shop, name: job}
spec: {nodeName: worker-0, volumes: [{name: scratch, ephemeral: {}}]}
