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
kind: Pod
metadata: {namespace: shop, name: bare-0, labels: {app: bare}}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: bare}
spec: {clusterIP: 172.30.1.1, selector: {app: bare}}
---
kind: PersistentVolume # want: block ServerLost "no controller"
metadata: {name: bare}
spec: {nfs: {server: "172.30.1.1", path: /}, claimRef: {namespace: shop, name: bare}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: bare}
spec: {volumeName: bare}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: bare-client}
spec: {replicas: 1, template: {metadata: {labels: {app: bare-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: bare}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: bare-client-0, labels: {app: bare-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: bare-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: bare}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: label-gone}
spec: {replicas: 1, template: {metadata: {labels: {app: label-gone}}, spec: {nodeSelector: {tier: gone}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: label-gone-0, labels: {app: label-gone}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: label-gone}]}
spec: {nodeName: worker-0, nodeSelector: {tier: gone}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: label-gone}
spec: {clusterIP: 172.30.1.2, selector: {app: label-gone}}
---
kind: PersistentVolume # want: block ServerLost "fits nowhere"
metadata: {name: label-gone}
spec: {nfs: {server: "172.30.1.2", path: /}, claimRef: {namespace: shop, name: label-gone}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: label-gone}
spec: {volumeName: label-gone}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: label-gone-client}
spec: {replicas: 1, template: {metadata: {labels: {app: label-gone-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: label-gone}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: label-gone-client-0, labels: {app: label-gone-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: label-gone-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: label-gone}}]}
---
# Neither of the two comes back.
kind: Pod
metadata: {namespace: shop, name: both-bare-0, labels: {app: both-bare}}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Pod
metadata: {namespace: shop, name: both-bare-1, labels: {app: both-bare}}
spec: {nodeName: worker-1, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: both-bare}
spec: {clusterIP: 172.30.1.3, selector: {app: both-bare}}
---
kind: PersistentVolume # want: block ServerLost
metadata: {name: both-bare}
spec: {nfs: {server: "172.30.1.3", path: /}, claimRef: {namespace: shop, name: both-bare}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: both-bare}
spec: {volumeName: both-bare}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: both-bare-client}
spec: {replicas: 1, template: {metadata: {labels: {app: both-bare-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: both-bare}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: both-bare-client-0, labels: {app: both-bare-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: both-bare-client}]}
spec: {nodeName: worker-2, volumes: [{name: data, persistentVolumeClaim: {claimName: both-bare}}]}
