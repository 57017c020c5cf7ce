kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: osd-0}
spec: {replicas: 1, template: {metadata: {labels: {app: rook-ceph-osd}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}}}}
---
kind: Pod
metadata: {namespace: rook-ceph, name: osd-0-0, labels: {app: rook-ceph-osd}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: osd-0}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: osd-1}
spec: {replicas: 1, template: {metadata: {labels: {app: rook-ceph-osd}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-1}}}}
---
kind: Pod # want: block OperatorHolds "worker-1 .* HEALTH_ERR .OSD_FULL: 1 full osd"
metadata: {namespace: rook-ceph, name: osd-1-0, labels: {app: rook-ceph-osd}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: osd-1}]}
spec: {nodeName: worker-1, nodeSelector: {kubernetes.io/hostname: worker-1}}
---
kind: PodDisruptionBudget
metadata: {namespace: rook-ceph, name: rook-ceph-osd}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: rook-ceph-osd}}}
status: {disruptionsAllowed: 1}
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {namespace: rook-ceph, name: ceph}
status: {ceph: {health: HEALTH_ERR, details: {OSD_FULL: {message: 1 full osd(s), severity: HEALTH_ERR}}}}
