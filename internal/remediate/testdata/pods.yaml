kind: Node
metadata: {name: up}
---
kind: Node
metadata: {name: down}
status: {conditions: [{type: Ready, status: Unknown}]}
---
kind: Node
metadata: {name: tainted}
spec: {taints: [{key: NodeWithImpairedVolumes, effect: NoSchedule}]}
---
kind: Node
metadata: {name: relabelled, labels: {kubernetes.io/os: other}}
---
kind: Node
metadata: {name: cordoned}
spec: {taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
---
kind: Job
metadata: {namespace: shop, name: spent}
status: {conditions: [{type: Failed, status: "True"}]}
---
kind: DaemonSet
metadata: {namespace: shop, name: cni}
spec: {template: {spec: {nodeSelector: {kubernetes.io/os: linux}}}}
---
kind: Pod
metadata: {namespace: shop, name: rejected, ownerReferences: [{kind: ReplicaSet, name: web}]}
spec: {nodeName: up}
status: {phase: Failed, reason: NodeAffinity}
---
kind: Pod
metadata: {namespace: shop, name: crashed, ownerReferences: [{kind: ReplicaSet, name: web}]}
spec: {nodeName: up}
status: {phase: Failed}
---
kind: Pod
metadata: {namespace: shop, name: orphan, ownerReferences: [{kind: ReplicaSet, name: web, uid: earlier}]}
spec: {nodeName: up}
status: {phase: Failed, reason: NodeAffinity}
---
kind: Pod
metadata: {namespace: shop, name: of-spent-job, ownerReferences: [{kind: Job, name: spent}]}
spec: {nodeName: up}
status: {phase: Failed, reason: NodeAffinity}
---
kind: Pod
metadata: {namespace: shop, name: of-operator, ownerReferences: [{kind: Cluster, name: pg}]}
spec: {nodeName: up}
status: {phase: Failed, reason: NodeAffinity}
---
kind: Pod
metadata: {namespace: shop, name: bare}
spec: {nodeName: up}
status: {phase: Failed, reason: NodeAffinity}
---
kind: Pod
metadata: {namespace: shop, name: bare-held, finalizers: [example.com/hold]}
spec: {nodeName: up}
status: {phase: Failed, reason: NodeAffinity}
---
kind: Pod
metadata: {namespace: shop, name: bare-ephemeral}
spec: {nodeName: up, volumes: [{name: scratch, ephemeral: {}}]}
status: {phase: Failed, reason: NodeAffinity}
---
kind: Pod
metadata: {namespace: shop, name: running}
spec: {nodeName: up}
---
kind: Pod
metadata: {namespace: shop, name: cni-up, ownerReferences: [{kind: DaemonSet, name: cni}]}
spec: {nodeName: up}
---
kind: Pod
metadata: {namespace: shop, name: cni-down, ownerReferences: [{kind: DaemonSet, name: cni}]}
spec: {nodeName: down}
---
kind: Pod
metadata: {namespace: shop, name: cni-tainted, ownerReferences: [{kind: DaemonSet, name: cni}]}
spec: {nodeName: tainted}
---
kind: Pod
metadata: {namespace: shop, name: cni-relabelled, ownerReferences: [{kind: DaemonSet, name: cni}]}
spec: {nodeName: relabelled}
---
kind: Pod
metadata: {namespace: shop, name: cni-cordoned, ownerReferences: [{kind: DaemonSet, name: cni}]}
spec: {nodeName: cordoned, tolerations: [{key: node.kubernetes.io/unschedulable, operator: Exists}]}
---
kind: Pod
metadata: {namespace: shop, name: stuck, deletionTimestamp: 1h ago}
spec: {nodeName: up}
status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 0}}}]}
---
kind: Event
metadata: {namespace: shop, name: namesake}
involvedObject: {kind: Pod, name: stuck, uid: earlier}
type: Warning
message: unmount failed
---
kind: Pod
metadata: {namespace: shop, name: stuck-unreachable, deletionTimestamp: 1h ago}
spec: {nodeName: down}
status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 0}}}]}
---
kind: Pod
metadata: {namespace: shop, name: stuck-held, deletionTimestamp: 1h ago, finalizers: [example.com/hold]}
spec: {nodeName: up}
status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 0}}}]}
---
kind: Pod
metadata: {namespace: shop, name: stuck-sidecar, deletionTimestamp: 1h ago}
spec: {nodeName: up}
status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 0}}}], initContainerStatuses: [{name: proxy, state: {running: {}}}]}
---
kind: Pod
metadata: {namespace: shop, name: stuck-mute, deletionTimestamp: 1h ago}
spec: {nodeName: up}
---
kind: Pod
metadata: {namespace: shop, name: stuck-busy, deletionTimestamp: 1h ago}
spec: {nodeName: up}
status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 0}}}]}
---
kind: Event
metadata: {namespace: shop, name: busy}
involvedObject: {kind: Pod, name: stuck-busy, uid: uid-stuck-busy}
type: Warning
reason: FailedKillPod
message: device or resource busy
---
kind: Pod
metadata: {namespace: shop, name: stuck-nfs, deletionTimestamp: 1h ago}
spec: {nodeName: up, volumes: [{name: data, persistentVolumeClaim: {claimName: shared}}]}
status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 0}}}]}
---
kind: Pod
metadata: {namespace: shop, name: stuck-nfs-unstarted, deletionTimestamp: 1h ago}
spec: {nodeName: up, volumes: [{name: data, persistentVolumeClaim: {claimName: shared}}]}
status: {phase: Pending}
---
kind: Pod
metadata: {namespace: shop, name: stuck-disk, deletionTimestamp: 1h ago}
spec: {nodeName: up, volumes: [{name: data, persistentVolumeClaim: {claimName: disk}}]}
status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 0}}}]}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: shared}
spec: {volumeName: shared}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: disk}
spec: {volumeName: disk}
---
kind: PersistentVolume
metadata: {name: shared}
spec: {nfs: {server: nfs.example.com, path: /}, persistentVolumeReclaimPolicy: Recycle}
---
kind: PersistentVolume
metadata: {name: disk}
spec: {csi: {driver: ebs.csi.aws.com}, persistentVolumeReclaimPolicy: Delete}
