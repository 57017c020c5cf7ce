# None of these servers is in the cluster.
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
kind: PersistentVolume
metadata: {name: by-name}
spec: {nfs: {server: "filer.example.com", path: /}, claimRef: {namespace: shop, name: by-name}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-name}
spec: {volumeName: by-name}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: by-name-client}
spec: {replicas: 1, template: {metadata: {labels: {app: by-name-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: by-name}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: by-name-client-0, labels: {app: by-name-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: by-name-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: by-name}}]}
---
kind: PersistentVolume
metadata: {name: by-address}
spec: {nfs: {server: "192.0.2.10", path: /}, claimRef: {namespace: shop, name: by-address}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-address}
spec: {volumeName: by-address}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: by-address-client}
spec: {replicas: 1, template: {metadata: {labels: {app: by-address-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: by-address}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: by-address-client-0, labels: {app: by-address-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: by-address-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: by-address}}]}
---
kind: PersistentVolume
metadata: {name: two-labels}
spec: {nfs: {server: "filer.corp", path: /}, claimRef: {namespace: shop, name: two-labels}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: two-labels}
spec: {volumeName: two-labels}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: two-labels-client}
spec: {replicas: 1, template: {metadata: {labels: {app: two-labels-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: two-labels}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: two-labels-client-0, labels: {app: two-labels-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: two-labels-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: two-labels}}]}
---
kind: PersistentVolume
metadata: {name: one-label}
spec: {nfs: {server: "filer", path: /}, claimRef: {namespace: shop, name: one-label}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: one-label}
spec: {volumeName: one-label}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: one-label-client}
spec: {replicas: 1, template: {metadata: {labels: {app: one-label-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: one-label}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: one-label-client-0, labels: {app: one-label-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: one-label-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: one-label}}]}
---
kind: PersistentVolume
metadata: {name: zone-called-svc}
spec: {nfs: {server: "filer.storage.svc.example.com", path: /}, claimRef: {namespace: shop, name: zone-called-svc}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: zone-called-svc}
spec: {volumeName: zone-called-svc}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: zone-called-svc-client}
spec: {replicas: 1, template: {metadata: {labels: {app: zone-called-svc-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: zone-called-svc}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: zone-called-svc-client-0, labels: {app: zone-called-svc-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: zone-called-svc-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: zone-called-svc}}]}
---
kind: Service
metadata: {namespace: shop, name: external}
spec: {type: ExternalName, externalName: filer.example.com}
---
kind: PersistentVolume
metadata: {name: by-external-name}
spec: {nfs: {server: "external.shop.svc.cluster.local", path: /}, claimRef: {namespace: shop, name: by-external-name}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-external-name}
spec: {volumeName: by-external-name}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: by-external-name-client}
spec: {replicas: 1, template: {metadata: {labels: {app: by-external-name-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: by-external-name}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: by-external-name-client-0, labels: {app: by-external-name-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: by-external-name-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: by-external-name}}]}
---
kind: Service
metadata: {namespace: shop, name: by-hand}
spec: {clusterIP: 172.30.1.1}
---
kind: EndpointSlice
metadata: {namespace: shop, name: by-hand, labels: {kubernetes.io/service-name: by-hand}}
addressType: IPv4
endpoints: [{addresses: [192.0.2.10]}]
---
kind: PersistentVolume
metadata: {name: by-endpoints}
spec: {nfs: {server: "172.30.1.1", path: /}, claimRef: {namespace: shop, name: by-endpoints}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-endpoints}
spec: {volumeName: by-endpoints}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: by-endpoints-client}
spec: {replicas: 1, template: {metadata: {labels: {app: by-endpoints-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: by-endpoints}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: by-endpoints-client-0, labels: {app: by-endpoints-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: by-endpoints-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: by-endpoints}}]}
---
kind: PersistentVolume
metadata: {name: recycled}
spec: {nfs: {server: "192.0.2.11", path: /}, persistentVolumeReclaimPolicy: Recycle, claimRef: {namespace: shop, name: recycled}}
status: {phase: Released}
