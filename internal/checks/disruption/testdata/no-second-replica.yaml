kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: StatefulSet # want: warn Outage "# Announce the downtime. Another replica would share the claim db$"
metadata: {namespace: shop, name: db}
spec: {replicas: 1, template: {metadata: {labels: {app: db}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: db-0, labels: {app: db}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: db}}]}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: db}
spec: {accessModes: [ReadWriteOnce]}
---
kind: ReplicaSet # want: warn Outage "# Announce the downtime, or let it run on a second node$"
metadata: {namespace: shop, name: pinned}
spec: {replicas: 1, template: {metadata: {labels: {app: pinned}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}}}}
---
kind: Pod
metadata: {namespace: shop, name: pinned-0, labels: {app: pinned}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
