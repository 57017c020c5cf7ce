kind: Infrastructure
metadata: {name: cluster}
status: {controlPlaneTopology: SingleReplica}
---
kind: MachineConfigPool
metadata: {name: master}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}}
---
kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: nfs}
spec: {replicas: 1, template: {metadata: {labels: {app: nfs}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: nfs-0, labels: {app: nfs}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: nfs}]}
spec: {nodeName: master-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: nfs}
spec: {clusterIP: 172.30.1.1, selector: {app: nfs}}
---
kind: PersistentVolume # want: warn ServerInterrupted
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
spec: {nodeName: master-0, volumes: [{name: data, persistentVolumeClaim: {claimName: share}}]}
