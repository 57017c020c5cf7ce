# The second node is drained while the first, and the server with it, is down.
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}, maxUnavailable: 2}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-2, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-3, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-4, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-5, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Network
metadata: {name: cluster}
status: {clusterNetwork: [{cidr: 10.128.0.0/14}, {cidr: "fd01::/48"}], serviceNetwork: [172.30.0.0/16]}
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
kind: PersistentVolume # want: warn ServerInterrupted "for about \d+m.*the drain of worker-1 waits"
metadata: {name: same-batch}
spec: {nfs: {server: "172.30.1.1", path: /}, claimRef: {namespace: shop, name: same-batch}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: same-batch}
spec: {volumeName: same-batch}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: same-batch-client}
spec: {replicas: 1, template: {metadata: {labels: {app: same-batch-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: same-batch}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: same-batch-client-0, labels: {app: same-batch-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: same-batch-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: same-batch}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: early}
spec: {replicas: 1, template: {metadata: {labels: {app: early}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: early-0, labels: {app: early}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: early}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: early}
spec: {clusterIP: 172.30.1.2, selector: {app: early}}
---
kind: PersistentVolume # want: warn ServerInterrupted "pauses pod shop/later-batch-client-0\n"
metadata: {name: later-batch}
spec: {nfs: {server: "172.30.1.2", path: /}, claimRef: {namespace: shop, name: later-batch}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: later-batch}
spec: {volumeName: later-batch}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: later-batch-client}
spec: {replicas: 1, template: {metadata: {labels: {app: later-batch-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: later-batch}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: later-batch-client-0, labels: {app: later-batch-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: later-batch-client}]}
spec: {nodeName: worker-5, volumes: [{name: data, persistentVolumeClaim: {claimName: later-batch}}]}
