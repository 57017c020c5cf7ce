kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: StatefulSet
metadata: {namespace: shop, name: stuck}
spec: {replicas: 1, template: {metadata: {labels: {app: stuck}}}}
---
kind: Pod # want: block StuckTerminating "worker-1 .*100m.*--force"
metadata: {namespace: shop, name: stuck-0, labels: {app: stuck}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: stuck}], deletionTimestamp: 100m ago}
spec: {nodeName: worker-1}
status: {phase: Pending}
---
kind: ReplicaSet
metadata: {namespace: shop, name: finalizer}
spec: {replicas: 1, template: {metadata: {labels: {app: finalizer}}}}
---
kind: Pod # want: block StuckTerminating "example.com/backup"
metadata: {namespace: shop, name: finalizer-0, labels: {app: finalizer}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: finalizer}], deletionTimestamp: 2h ago, finalizers: [example.com/backup]}
spec: {nodeName: worker-0}
---
kind: Pod # want: block StuckTerminating
metadata: {namespace: shop, name: finished-0, labels: {app: finished}, deletionTimestamp: 2h ago, finalizers: [example.com/backup]}
spec: {nodeName: worker-2}
status: {phase: Succeeded}
---
kind: ReplicaSet
metadata: {namespace: shop, name: just-deleted}
spec: {replicas: 1, template: {metadata: {labels: {app: just-deleted}}}}
---
kind: Pod
metadata: {namespace: shop, name: just-deleted-0, labels: {app: just-deleted}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: just-deleted}], deletionTimestamp: 20s ago}
spec: {nodeName: worker-0}
---
kind: ReplicaSet
metadata: {namespace: shop, name: within-its-grace}
spec: {replicas: 1, template: {metadata: {labels: {app: within-its-grace}}}}
---
kind: Pod
metadata: {namespace: shop, name: within-its-grace-0, labels: {app: within-its-grace}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: within-its-grace}], deletionTimestamp: "2026-06-01T12:20:00Z", deletionGracePeriodSeconds: 1800}
spec: {nodeName: worker-0}
---
# A drain does not wait for the pods of a DaemonSet.
kind: DaemonSet
metadata: {namespace: shop, name: agent}
spec: {template: {metadata: {labels: {app: agent}}}}
---
kind: Pod
metadata: {namespace: shop, name: agent-0, labels: {app: agent}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}], deletionTimestamp: 2h ago}
spec: {nodeName: worker-0}
