# Two pinned OSDs share each node, under a budget of one. Rook lets the second go once the first has.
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
kind: Pod
metadata: {namespace: rook-ceph, name: osd-0-0, labels: {app: rook-ceph-osd, topology-location-host: worker-0}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: osd-0}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: osd-1}
spec: {replicas: 1, template: {metadata: {labels: {app: rook-ceph-osd, topology-location-host: worker-0}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}}}}
---
kind: Pod
metadata: {namespace: rook-ceph, name: osd-1-0, labels: {app: rook-ceph-osd, topology-location-host: worker-0}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: osd-1}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: osd-2}
spec: {replicas: 1, template: {metadata: {labels: {app: rook-ceph-osd, topology-location-host: worker-1}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-1}}}}
---
kind: Pod
metadata: {namespace: rook-ceph, name: osd-2-0, labels: {app: rook-ceph-osd, topology-location-host: worker-1}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: osd-2}]}
spec: {nodeName: worker-1, nodeSelector: {kubernetes.io/hostname: worker-1}}
---
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: osd-3}
spec: {replicas: 1, template: {metadata: {labels: {app: rook-ceph-osd, topology-location-host: worker-1}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-1}}}}
---
kind: Pod
metadata: {namespace: rook-ceph, name: osd-3-0, labels: {app: rook-ceph-osd, topology-location-host: worker-1}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: osd-3}]}
spec: {nodeName: worker-1, nodeSelector: {kubernetes.io/hostname: worker-1}}
---
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: osd-4}
spec: {replicas: 1, template: {metadata: {labels: {app: rook-ceph-osd, topology-location-host: worker-2}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-2}}}}
---
kind: Pod
metadata: {namespace: rook-ceph, name: osd-4-0, labels: {app: rook-ceph-osd, topology-location-host: worker-2}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: osd-4}]}
spec: {nodeName: worker-2, nodeSelector: {kubernetes.io/hostname: worker-2}}
---
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: osd-5}
spec: {replicas: 1, template: {metadata: {labels: {app: rook-ceph-osd, topology-location-host: worker-2}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-2}}}}
---
kind: Pod
metadata: {namespace: rook-ceph, name: osd-5-0, labels: {app: rook-ceph-osd, topology-location-host: worker-2}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: osd-5}]}
spec: {nodeName: worker-2, nodeSelector: {kubernetes.io/hostname: worker-2}}
---
kind: PodDisruptionBudget
metadata: {namespace: rook-ceph, name: rook-ceph-osd}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: rook-ceph-osd}}}
status: {disruptionsAllowed: 1}
