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
metadata: {namespace: shop, name: plain}
spec: {replicas: 1, template: {metadata: {labels: {app: plain}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: plain-0, labels: {app: plain}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: plain}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
status: {podIP: "10.128.0.30"}
---
kind: PersistentVolume # want: block ServerByPodAddress "shop/plain-0.*worker-0 rolls.*shop/plain-client-0"
metadata: {name: plain}
spec: {nfs: {server: "10.128.0.30", path: /}, claimRef: {namespace: shop, name: plain}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: plain}
spec: {volumeName: plain}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: plain-client}
spec: {replicas: 1, template: {metadata: {labels: {app: plain-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: plain}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: plain-client-0, labels: {app: plain-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: plain-client}]}
spec: {nodeName: worker-2, volumes: [{name: data, persistentVolumeClaim: {claimName: plain}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: dashed}
spec: {replicas: 1, template: {metadata: {labels: {app: dashed}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: dashed-0, labels: {app: dashed}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: dashed}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
status: {podIP: "10.128.0.31"}
---
kind: PersistentVolume # want: block ServerByPodAddress
metadata: {name: dashed}
spec: {nfs: {server: "10-128-0-31.shop.pod.cluster.local", path: /}, claimRef: {namespace: shop, name: dashed}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: dashed}
spec: {volumeName: dashed}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: dashed-client}
spec: {replicas: 1, template: {metadata: {labels: {app: dashed-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: dashed}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: dashed-client-0, labels: {app: dashed-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: dashed-client}]}
spec: {nodeName: worker-2, volumes: [{name: data, persistentVolumeClaim: {claimName: dashed}}]}
---
kind: StatefulSet
metadata: {namespace: shop, name: headless}
spec: {replicas: 1, template: {metadata: {labels: {app: headless}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: headless-0, labels: {app: headless}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: headless}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: headless}
spec: {clusterIP: None, selector: {app: headless}}
---
kind: PersistentVolume # want: block ServerByPodAddress
metadata: {name: headless}
spec: {nfs: {server: "headless-0.headless.shop.svc.cluster.local", path: /}, claimRef: {namespace: shop, name: headless}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: headless}
spec: {volumeName: headless}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: headless-client}
spec: {replicas: 1, template: {metadata: {labels: {app: headless-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: headless}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: headless-client-0, labels: {app: headless-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: headless-client}]}
spec: {nodeName: worker-2, volumes: [{name: data, persistentVolumeClaim: {claimName: headless}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: for-inline}
spec: {replicas: 1, template: {metadata: {labels: {app: for-inline}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: for-inline-0, labels: {app: for-inline}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: for-inline}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
status: {podIP: "10.128.0.33"}
---
kind: Pod # want: block ServerByPodAddress
metadata: {namespace: shop, name: inline}
spec: {nodeName: worker-1, volumes: [{name: data, nfs: {server: "10.128.0.33", path: /}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: spare}
spec: {replicas: 1, template: {metadata: {labels: {app: spare}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: spare-0, labels: {app: spare}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: spare}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
status: {podIP: "10.128.0.32"}
---
kind: PersistentVolume # want: warn ServerByPodAddress
metadata: {name: spare}
spec: {nfs: {server: "10.128.0.32", path: /}}
status: {phase: Available}
