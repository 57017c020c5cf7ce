# run: pre --underway
kind: Node
metadata: {name: worker-0}
---
kind: Pod
metadata: {namespace: degraded, name: a, labels: {app: rook-ceph-osd}}
spec: {nodeName: worker-0}
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {namespace: degraded, name: ceph}
status: {ceph: {health: HEALTH_WARN, details: {PG_DEGRADED: {message: 3 pgs degraded, severity: HEALTH_WARN}}}}
