kind: Node
metadata: {name: worker-0}
status: {addresses: [{type: InternalIP, address: 192.0.2.20}]}
---
kind: Node
metadata: {name: worker-1}
status: {addresses: [{type: InternalIP, address: 192.0.2.21}]}
---
kind: PersistentVolume # want: warn ServerInterrupted "node worker-0 serves"
metadata: {name: host}
spec: {nfs: {server: "192.0.2.20", path: /}, claimRef: {namespace: shop, name: host}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: host}
spec: {volumeName: host}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: host-client}
spec: {replicas: 1, template: {metadata: {labels: {app: host-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: host}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: host-client-0, labels: {app: host-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: host-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: host}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: host-network}
spec: {replicas: 1, template: {metadata: {labels: {app: host-network}}, spec: {hostNetwork: true, nodeSelector: {kubernetes.io/hostname: worker-1}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: host-network-0, labels: {app: host-network}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: host-network}]}
spec: {nodeName: worker-1, hostNetwork: true, nodeSelector: {kubernetes.io/hostname: worker-1}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: PersistentVolume # want: block ServerBesideClient
metadata: {name: host-network}
spec: {nfs: {server: "192.0.2.21", path: /}, claimRef: {namespace: shop, name: host-network}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: host-network}
spec: {volumeName: host-network}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: host-network-client}
spec: {replicas: 1, template: {metadata: {labels: {app: host-network-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: host-network}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: host-network-client-0, labels: {app: host-network-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: host-network-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: host-network}}]}
