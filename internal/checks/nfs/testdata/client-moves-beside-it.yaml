# The first drain can only put the client on the server's node.
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Network
metadata: {name: cluster}
status: {clusterNetwork: [{cidr: 10.128.0.0/14}, {cidr: "fd01::/48"}], serviceNetwork: [172.30.0.0/16]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: pinned}
spec: {replicas: 1, template: {metadata: {labels: {app: pinned}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-1}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: pinned-0, labels: {app: pinned}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned}]}
spec: {nodeName: worker-1, nodeSelector: {kubernetes.io/hostname: worker-1}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: pinned}
spec: {clusterIP: 172.30.1.1, selector: {app: pinned}}
---
kind: PersistentVolume # want: warn ServerBesideClient "^worker-1 .*earlier drain"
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
