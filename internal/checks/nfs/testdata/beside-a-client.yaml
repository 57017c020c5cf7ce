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
kind: PersistentVolume # want: block ServerBesideClient "^worker-0 will not drain.*shop/pinned-client-0.*--replicas=0"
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
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: pinned}}]}
---
kind: PersistentVolume
metadata: {name: disk}
spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]}]}}, claimRef: {namespace: shop, name: disk}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: disk}
spec: {volumeName: disk}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: on-local-disk}
spec: {replicas: 1, template: {metadata: {labels: {app: on-local-disk}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: disk}}], containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: on-local-disk-0, labels: {app: on-local-disk}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: on-local-disk}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: disk}}], containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: on-local-disk}
spec: {clusterIP: 172.30.1.2, selector: {app: on-local-disk}}
---
kind: PersistentVolume # want: block ServerBesideClient "^worker-1 "
metadata: {name: on-local-disk}
spec: {nfs: {server: "172.30.1.2", path: /}, claimRef: {namespace: shop, name: on-local-disk}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: on-local-disk}
spec: {volumeName: on-local-disk}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: on-local-disk-client}
spec: {replicas: 1, template: {metadata: {labels: {app: on-local-disk-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: on-local-disk}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: on-local-disk-client-0, labels: {app: on-local-disk-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: on-local-disk-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: on-local-disk}}]}
---
kind: Pod
metadata: {namespace: shop, name: bare-0, labels: {app: bare}}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: bare}
spec: {clusterIP: 172.30.1.3, selector: {app: bare}}
---
kind: PersistentVolume # want: block ServerBesideClient "oc delete pod bare-client"
metadata: {name: bare}
spec: {nfs: {server: "172.30.1.3", path: /}, claimRef: {namespace: shop, name: bare}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: bare}
spec: {volumeName: bare}
status: {phase: Bound}
---
kind: Pod
metadata: {namespace: shop, name: bare-client}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: bare}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: moves}
spec: {replicas: 1, template: {metadata: {labels: {app: moves}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: moves-0, labels: {app: moves}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: moves}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: moves}
spec: {clusterIP: 172.30.1.4, selector: {app: moves}}
---
kind: PersistentVolume # want: warn ServerInterrupted
metadata: {name: moves}
spec: {nfs: {server: "172.30.1.4", path: /}, claimRef: {namespace: shop, name: moves}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: moves}
spec: {volumeName: moves}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: moves-client}
spec: {replicas: 1, template: {metadata: {labels: {app: moves-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: moves}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: moves-client-0, labels: {app: moves-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: moves-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: moves}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: soft}
spec: {replicas: 1, template: {metadata: {labels: {app: soft}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: soft-0, labels: {app: soft}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: soft}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: soft}
spec: {clusterIP: 172.30.1.5, selector: {app: soft}}
---
kind: PersistentVolume # want: warn ServerInterrupted
metadata: {name: soft}
spec: {nfs: {server: "172.30.1.5", path: /}, mountOptions: ["nfsvers=4.1,soft"], claimRef: {namespace: shop, name: soft}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: soft}
spec: {volumeName: soft}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: soft-client}
spec: {replicas: 1, template: {metadata: {labels: {app: soft-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: soft}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: soft-client-0, labels: {app: soft-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: soft-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: soft}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: twins}
spec: {replicas: 2, template: {metadata: {labels: {app: twins}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: twins}}}]}}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: twins-0, labels: {app: twins}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: twins}]}
spec: {nodeName: worker-0, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: twins}}}]}}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Pod
metadata: {namespace: shop, name: twins-1, labels: {app: twins}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: twins}]}
spec: {nodeName: worker-1, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: twins}}}]}}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: twins}
spec: {clusterIP: 172.30.1.6, selector: {app: twins}}
---
kind: PersistentVolume
metadata: {name: twins}
spec: {nfs: {server: "172.30.1.6", path: /}, claimRef: {namespace: shop, name: twins}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: twins}
spec: {volumeName: twins}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: twins-client}
spec: {replicas: 1, template: {metadata: {labels: {app: twins-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: twins}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: twins-client-0, labels: {app: twins-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: twins-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: twins}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: no-client}
spec: {replicas: 1, template: {metadata: {labels: {app: no-client}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: no-client-0, labels: {app: no-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: no-client}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: no-client}
spec: {clusterIP: 172.30.1.7, selector: {app: no-client}}
---
kind: PersistentVolume
metadata: {name: no-client}
spec: {nfs: {server: "172.30.1.7", path: /}, claimRef: {namespace: shop, name: no-client}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: no-client}
spec: {volumeName: no-client}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: client-finished}
spec: {replicas: 1, template: {metadata: {labels: {app: client-finished}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: client-finished-0, labels: {app: client-finished}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: client-finished}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: client-finished}
spec: {clusterIP: 172.30.1.8, selector: {app: client-finished}}
---
kind: PersistentVolume
metadata: {name: client-finished}
spec: {nfs: {server: "172.30.1.8", path: /}, claimRef: {namespace: shop, name: client-finished}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: client-finished}
spec: {volumeName: client-finished}
status: {phase: Bound}
---
kind: Pod
metadata: {namespace: shop, name: client-finished-client}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: client-finished}}]}
status: {phase: Succeeded}
---
# The drain leaves this server running until the client has gone.
kind: DaemonSet
metadata: {namespace: shop, name: daemon}
spec: {template: {metadata: {labels: {app: daemon}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: daemon-0, labels: {app: daemon}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: daemon}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: daemon}
spec: {clusterIP: 172.30.1.9, selector: {app: daemon}}
---
kind: PersistentVolume # want: warn ServerInterrupted
metadata: {name: daemon}
spec: {nfs: {server: "172.30.1.9", path: /}, claimRef: {namespace: shop, name: daemon}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: daemon}
spec: {volumeName: daemon}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: daemon-client}
spec: {replicas: 1, template: {metadata: {labels: {app: daemon-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: daemon}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: daemon-client-0, labels: {app: daemon-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: daemon-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: daemon}}]}
