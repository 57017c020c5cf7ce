kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: osd-0}
spec: {replicas: 1, template: {metadata: {labels: {app: rook-ceph-osd, topology-location-host: worker-0}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}}}}
---
kind: Pod # want: block OperatorHolds "Ceph"
metadata: {namespace: rook-ceph, name: osd-0-0, labels: {app: rook-ceph-osd, topology-location-host: worker-0}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: osd-0}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: osd-1}
spec: {replicas: 1, template: {metadata: {labels: {app: rook-ceph-osd, topology-location-host: worker-1}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-1}}}}
---
kind: Pod # want: block OperatorHolds "Ceph"
metadata: {namespace: rook-ceph, name: osd-1-0, labels: {app: rook-ceph-osd, topology-location-host: worker-1}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: osd-1}]}
spec: {nodeName: worker-1, nodeSelector: {kubernetes.io/hostname: worker-1}}
---
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: osd-2}
spec: {replicas: 1, template: {metadata: {labels: {app: rook-ceph-osd, topology-location-host: worker-2}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-2}}}}
---
kind: Pod
metadata: {namespace: rook-ceph, name: osd-2-0, labels: {app: rook-ceph-osd, topology-location-host: worker-2}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: osd-2}]}
spec: {nodeName: worker-2, nodeSelector: {kubernetes.io/hostname: worker-2}}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: rook-ceph, name: rook-ceph-osd-host-worker-0, creationTimestamp: 9h ago}
spec: {maxUnavailable: 0, selector: {matchLabels: {topology-location-host: worker-0}}}
---
kind: PodDisruptionBudget
metadata: {namespace: rook-ceph, name: rook-ceph-osd-host-worker-1, creationTimestamp: 9h ago}
spec: {maxUnavailable: 0, selector: {matchLabels: {topology-location-host: worker-1}}}
