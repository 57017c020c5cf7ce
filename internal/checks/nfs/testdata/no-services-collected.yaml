# missing: services
# status: unknown
kind: Node
metadata: {name: worker-0}
---
kind: Network
metadata: {name: cluster}
status: {clusterNetwork: [{cidr: 10.128.0.0/14}, {cidr: "fd01::/48"}], serviceNetwork: [172.30.0.0/16]}
---
kind: PersistentVolume
metadata: {name: share}
spec: {nfs: {server: "172.30.1.1", path: /}, claimRef: {namespace: shop, name: share}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: share}
spec: {volumeName: share}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: share-client}
spec: {replicas: 1, template: {metadata: {labels: {app: share-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: share}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: share-client-0, labels: {app: share-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: share-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: share}}]}
