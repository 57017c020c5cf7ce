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
kind: PersistentVolume # want: block ServerGone "no pod has that address.*worker-1 cannot drain"
metadata: {name: no-pod}
spec: {nfs: {server: "10.128.9.9", path: /}, claimRef: {namespace: shop, name: no-pod}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: no-pod}
spec: {volumeName: no-pod}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: no-pod-client}
spec: {replicas: 1, template: {metadata: {labels: {app: no-pod-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: no-pod}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: no-pod-client-0, labels: {app: no-pod-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: no-pod-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: no-pod}}]}
---
kind: PersistentVolume # want: block ServerGone
metadata: {name: no-pod-v6}
spec: {nfs: {server: "[fd01::9]", path: /}, claimRef: {namespace: shop, name: no-pod-v6}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: no-pod-v6}
spec: {volumeName: no-pod-v6}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: no-pod-v6-client}
spec: {replicas: 1, template: {metadata: {labels: {app: no-pod-v6-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: no-pod-v6}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: no-pod-v6-client-0, labels: {app: no-pod-v6-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: no-pod-v6-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: no-pod-v6}}]}
---
kind: PersistentVolume # want: block ServerGone "no Service"
metadata: {name: no-service}
spec: {nfs: {server: "172.30.9.9", path: /}, claimRef: {namespace: shop, name: no-service}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: no-service}
spec: {volumeName: no-service}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: no-service-client}
spec: {replicas: 1, template: {metadata: {labels: {app: no-service-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: no-service}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: no-service-client-0, labels: {app: no-service-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: no-service-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: no-service}}]}
---
kind: PersistentVolume # want: block ServerGone "no Service shop/deleted"
metadata: {name: no-name}
spec: {nfs: {server: "deleted.shop.svc.cluster.local", path: /}, claimRef: {namespace: shop, name: no-name}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: no-name}
spec: {volumeName: no-name}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: no-name-client}
spec: {replicas: 1, template: {metadata: {labels: {app: no-name-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: no-name}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: no-name-client-0, labels: {app: no-name-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: no-name-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: no-name}}]}
---
kind: Service
metadata: {namespace: shop, name: empty}
spec: {clusterIP: 172.30.1.1, selector: {app: empty}}
---
kind: PersistentVolume # want: block ServerGone "has no pod"
metadata: {name: scaled-down}
spec: {nfs: {server: "172.30.1.1", path: /}, claimRef: {namespace: shop, name: scaled-down}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: scaled-down}
spec: {volumeName: scaled-down}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: scaled-down-client}
spec: {replicas: 1, template: {metadata: {labels: {app: scaled-down-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: scaled-down}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: scaled-down-client-0, labels: {app: scaled-down-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: scaled-down-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: scaled-down}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: crashing}
spec: {replicas: 1, template: {metadata: {labels: {app: crashing}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: crashing-0, labels: {app: crashing}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: crashing}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: Service
metadata: {namespace: shop, name: crashing}
spec: {clusterIP: 172.30.1.2, selector: {app: crashing}}
---
kind: PersistentVolume # want: block ServerGone "shop/crashing-0 is not ready"
metadata: {name: crashing}
spec: {nfs: {server: "172.30.1.2", path: /}, claimRef: {namespace: shop, name: crashing}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: crashing}
spec: {volumeName: crashing}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: crashing-client}
spec: {replicas: 1, template: {metadata: {labels: {app: crashing-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: crashing}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: crashing-client-0, labels: {app: crashing-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: crashing-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: crashing}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: restarting}
spec: {replicas: 1, template: {metadata: {labels: {app: restarting}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: restarting-0, labels: {app: restarting}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: restarting}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 30s ago}]}
---
kind: Service
metadata: {namespace: shop, name: restarting}
spec: {clusterIP: 172.30.1.3, selector: {app: restarting}}
---
kind: PersistentVolume # want: warn ServerInterrupted
metadata: {name: restarting}
spec: {nfs: {server: "172.30.1.3", path: /}, claimRef: {namespace: shop, name: restarting}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: restarting}
spec: {volumeName: restarting}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: restarting-client}
spec: {replicas: 1, template: {metadata: {labels: {app: restarting-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: restarting}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: restarting-client-0, labels: {app: restarting-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: restarting-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: restarting}}]}
---
# A crash loop passes its probe now and then, so it has never been unready for long.
kind: ReplicaSet
metadata: {namespace: shop, name: flapping}
spec: {replicas: 1, template: {metadata: {labels: {app: flapping}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: flapping-0, labels: {app: flapping}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: flapping}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 1m ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: Service
metadata: {namespace: shop, name: flapping}
spec: {clusterIP: 172.30.1.4, selector: {app: flapping}}
---
kind: PersistentVolume # want: block ServerGone
metadata: {name: flapping}
spec: {nfs: {server: "172.30.1.4", path: /}, claimRef: {namespace: shop, name: flapping}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: flapping}
spec: {volumeName: flapping}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: flapping-client}
spec: {replicas: 1, template: {metadata: {labels: {app: flapping-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: flapping}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: flapping-client-0, labels: {app: flapping-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: flapping-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: flapping}}]}
---
kind: PersistentVolume # want: warn ServerGone
metadata: {name: unused}
spec: {nfs: {server: "10.128.9.10", path: /}, claimRef: {namespace: shop, name: unused}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: unused}
spec: {volumeName: unused}
status: {phase: Bound}
---
kind: PersistentVolume # want: warn ServerGone
metadata: {name: soft}
spec: {nfs: {server: "10.128.9.11", path: /}, mountOptions: [soft], claimRef: {namespace: shop, name: soft}}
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
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: soft}}]}
---
# The pod that waits for it will hang its node too.
kind: PersistentVolume # want: block ServerGone
metadata: {name: never-mounted}
spec: {nfs: {server: "10.128.9.12", path: /}, claimRef: {namespace: shop, name: never-mounted}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: never-mounted}
spec: {volumeName: never-mounted}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: never-mounted-client}
spec: {replicas: 1, template: {metadata: {labels: {app: never-mounted-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: never-mounted}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: never-mounted-client-0, labels: {app: never-mounted-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: never-mounted-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: never-mounted}}]}
status: {phase: Pending}
---
kind: Pod
metadata: {namespace: shop, name: stranger, creationTimestamp: 1h ago}
spec: {nodeName: worker-0}
status: {podIP: 10.128.0.50}
---
kind: PersistentVolume # want: block ServerGone "passed to pod shop/stranger"
metadata: {name: address-reused}
spec: {nfs: {server: "10.128.0.50", path: /}, claimRef: {namespace: shop, name: address-reused}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: address-reused}
spec: {volumeName: address-reused}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: address-reused-client}
spec: {replicas: 1, template: {metadata: {labels: {app: address-reused-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: address-reused}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: address-reused-client-0, labels: {app: address-reused-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: address-reused-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: address-reused}}]}
---
# The endpoint was written for an earlier pod of that name.
kind: ReplicaSet
metadata: {namespace: shop, name: reborn}
spec: {replicas: 1, template: {metadata: {labels: {app: reborn}}, spec: {containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: reborn-0, labels: {app: reborn}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: reborn}]}
spec: {nodeName: worker-0, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
status: {podIP: "10.128.0.60"}
---
kind: Service
metadata: {namespace: shop, name: reborn}
spec: {clusterIP: 172.30.1.5}
---
kind: EndpointSlice
metadata: {namespace: shop, name: reborn, labels: {kubernetes.io/service-name: reborn}}
addressType: IPv4
endpoints: [{addresses: [10.128.0.59], targetRef: {kind: Pod, namespace: shop, name: reborn-0, uid: earlier}}]
---
kind: PersistentVolume # want: block ServerGone
metadata: {name: name-reused}
spec: {nfs: {server: "172.30.1.5", path: /}, claimRef: {namespace: shop, name: name-reused}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: name-reused}
spec: {volumeName: name-reused}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: name-reused-client}
spec: {replicas: 1, template: {metadata: {labels: {app: name-reused-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: name-reused}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: name-reused-client-0, labels: {app: name-reused-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: name-reused-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: name-reused}}]}
---
kind: Service
metadata: {namespace: shop, name: ring}
spec: {type: ExternalName, externalName: ring.shop.svc}
---
kind: PersistentVolume # want: block ServerGone "alias"
metadata: {name: ring}
spec: {nfs: {server: "ring.shop.svc", path: /}, claimRef: {namespace: shop, name: ring}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: ring}
spec: {volumeName: ring}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: ring-client}
spec: {replicas: 1, template: {metadata: {labels: {app: ring-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: ring}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: ring-client-0, labels: {app: ring-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: ring-client}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: ring}}]}
