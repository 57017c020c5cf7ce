# Every way to name one server, which can move.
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
kind: ReplicaSet
metadata: {namespace: shop, name: nfs}
spec: {replicas: 1, template: {metadata: {labels: {app: nfs}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: nfs-0, labels: {app: nfs}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: nfs}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: nfs}
spec: {clusterIP: 172.30.7.7, selector: {app: nfs}}
---
kind: PersistentVolume # want: warn ServerInterrupted "shop/nfs-0 .*shop/by-address-client-0"
metadata: {name: by-address}
spec: {nfs: {server: "172.30.7.7", path: /}, claimRef: {namespace: shop, name: by-address}}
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
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: by-address}}]}
---
kind: PersistentVolume # want: warn ServerInterrupted "shop/nfs-0 .*shop/by-name-client-0"
metadata: {name: by-name}
spec: {nfs: {server: "nfs.shop.svc.cluster.local", path: /}, claimRef: {namespace: shop, name: by-name}}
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
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: by-name}}]}
---
kind: PersistentVolume # want: warn ServerInterrupted "shop/nfs-0 .*shop/by-short-name-client-0"
metadata: {name: by-short-name}
spec: {nfs: {server: "nfs.shop.svc", path: /}, claimRef: {namespace: shop, name: by-short-name}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-short-name}
spec: {volumeName: by-short-name}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: by-short-name-client}
spec: {replicas: 1, template: {metadata: {labels: {app: by-short-name-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: by-short-name}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: by-short-name-client-0, labels: {app: by-short-name-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: by-short-name-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: by-short-name}}]}
---
kind: PersistentVolume # want: warn ServerInterrupted "shop/nfs-0 .*shop/by-shortest-name-client-0"
metadata: {name: by-shortest-name}
spec: {nfs: {server: "nfs.shop", path: /}, claimRef: {namespace: shop, name: by-shortest-name}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-shortest-name}
spec: {volumeName: by-shortest-name}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: by-shortest-name-client}
spec: {replicas: 1, template: {metadata: {labels: {app: by-shortest-name-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: by-shortest-name}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: by-shortest-name-client-0, labels: {app: by-shortest-name-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: by-shortest-name-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: by-shortest-name}}]}
---
kind: PersistentVolume # want: warn ServerInterrupted "shop/nfs-0 .*shop/by-other-domain-client-0"
metadata: {name: by-other-domain}
spec: {nfs: {server: "NFS.shop.svc.corp.example.", path: /}, claimRef: {namespace: shop, name: by-other-domain}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-other-domain}
spec: {volumeName: by-other-domain}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: by-other-domain-client}
spec: {replicas: 1, template: {metadata: {labels: {app: by-other-domain-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: by-other-domain}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: by-other-domain-client-0, labels: {app: by-other-domain-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: by-other-domain-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: by-other-domain}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: for-csi}
spec: {replicas: 1, template: {metadata: {labels: {app: for-csi}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: for-csi-0, labels: {app: for-csi}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: for-csi}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: for-csi}
spec: {clusterIP: 172.30.7.8, selector: {app: for-csi}}
---
kind: PersistentVolume # want: warn ServerInterrupted
metadata: {name: csi}
spec: {csi: {driver: nfs.csi.k8s.io, volumeHandle: x, volumeAttributes: {server: for-csi.shop.svc.cluster.local}}, claimRef: {namespace: shop, name: csi}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: csi}
spec: {volumeName: csi}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: csi-client}
spec: {replicas: 1, template: {metadata: {labels: {app: csi-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: csi}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: csi-client-0, labels: {app: csi-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: csi-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: csi}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: for-inline}
spec: {replicas: 1, template: {metadata: {labels: {app: for-inline}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: for-inline-0, labels: {app: for-inline}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: for-inline}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: for-inline}
spec: {clusterIP: 172.30.7.9, selector: {app: for-inline}}
---
kind: Pod # want: warn ServerInterrupted "inline volume"
metadata: {namespace: shop, name: inline}
spec: {nodeName: worker-1, volumes: [{name: data, nfs: {server: "172.30.7.9", path: /}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: for-inline-csi}
spec: {replicas: 1, template: {metadata: {labels: {app: for-inline-csi}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: for-inline-csi-0, labels: {app: for-inline-csi}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: for-inline-csi}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: for-inline-csi}
spec: {clusterIP: 172.30.7.10, selector: {app: for-inline-csi}}
---
kind: Pod # want: warn ServerInterrupted
metadata: {namespace: shop, name: inline-csi}
spec: {nodeName: worker-1, volumes: [{name: data, csi: {driver: nfs.csi.k8s.io, volumeAttributes: {server: 172.30.7.10}}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: balanced}
spec: {replicas: 1, template: {metadata: {labels: {app: balanced}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: balanced-0, labels: {app: balanced}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: balanced}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: balanced}
spec: {clusterIP: 172.30.7.11, selector: {app: balanced}, ports: [{port: 2049}]}
status: {loadBalancer: {ingress: [{ip: 192.0.2.7}]}}
---
kind: PersistentVolume # want: warn ServerInterrupted
metadata: {name: by-load-balancer}
spec: {nfs: {server: "192.0.2.7", path: /}, claimRef: {namespace: shop, name: by-load-balancer}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-load-balancer}
spec: {volumeName: by-load-balancer}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: by-load-balancer-client}
spec: {replicas: 1, template: {metadata: {labels: {app: by-load-balancer-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: by-load-balancer}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: by-load-balancer-client-0, labels: {app: by-load-balancer-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: by-load-balancer-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: by-load-balancer}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: aliased}
spec: {replicas: 1, template: {metadata: {labels: {app: aliased}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: aliased-0, labels: {app: aliased}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: aliased}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: aliased}
spec: {clusterIP: 172.30.7.12, selector: {app: aliased}}
---
kind: Service
metadata: {namespace: shop, name: alias}
spec: {type: ExternalName, externalName: aliased.shop.svc.cluster.local}
---
kind: PersistentVolume # want: warn ServerInterrupted "aliased-0"
metadata: {name: by-alias}
spec: {nfs: {server: "alias.shop.svc.cluster.local", path: /}, claimRef: {namespace: shop, name: by-alias}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-alias}
spec: {volumeName: by-alias}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: by-alias-client}
spec: {replicas: 1, template: {metadata: {labels: {app: by-alias-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: by-alias}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: by-alias-client-0, labels: {app: by-alias-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: by-alias-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: by-alias}}]}
