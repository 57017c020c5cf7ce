# run: pre --pool worker
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}}
---
kind: MachineConfigPool
metadata: {name: infra}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Network
metadata: {name: cluster}
status: {clusterNetwork: [{cidr: 10.128.0.0/14}, {cidr: "fd01::/48"}], serviceNetwork: [172.30.0.0/16]}
---
kind: Node
metadata: {name: infra-0, labels: {node-role.kubernetes.io/infra: ""}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: pinned}
spec: {replicas: 1, template: {metadata: {labels: {app: pinned}}, spec: {nodeSelector: {kubernetes.io/hostname: infra-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: pinned-0, labels: {app: pinned}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned}]}
spec: {nodeName: infra-0, nodeSelector: {kubernetes.io/hostname: infra-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: pinned}
spec: {clusterIP: 172.30.1.1, selector: {app: pinned}}
---
kind: PersistentVolume
metadata: {name: pinned}
spec: {nfs: {server: "172.30.1.1", path: /}, claimRef: {namespace: shop, name: pinned}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: pinned}
spec: {volumeName: pinned}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: pinned-client}
spec: {replicas: 1, template: {metadata: {labels: {app: pinned-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: pinned}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: pinned-client-0, labels: {app: pinned-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned-client}]}
spec: {nodeName: infra-0, volumes: [{name: data, persistentVolumeClaim: {claimName: pinned}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: direct}
spec: {replicas: 1, template: {metadata: {labels: {app: direct}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: direct-0, labels: {app: direct}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: direct}]}
spec: {nodeName: infra-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
status: {podIP: "10.128.0.30"}
---
kind: PersistentVolume # want: warn ServerByPodAddress
metadata: {name: direct}
spec: {nfs: {server: "10.128.0.30", path: /}, claimRef: {namespace: shop, name: direct}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: direct}
spec: {volumeName: direct}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: direct-client}
spec: {replicas: 1, template: {metadata: {labels: {app: direct-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: direct}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: direct-client-0, labels: {app: direct-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: direct-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: direct}}]}
---
kind: PersistentVolume # want: warn ServerGone
metadata: {name: gone}
spec: {nfs: {server: "10.128.9.9", path: /}, claimRef: {namespace: shop, name: gone}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: gone}
spec: {volumeName: gone}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: gone-client}
spec: {replicas: 1, template: {metadata: {labels: {app: gone-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: gone}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: gone-client-0, labels: {app: gone-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: gone-client}]}
spec: {nodeName: infra-0, volumes: [{name: data, persistentVolumeClaim: {claimName: gone}}]}
