kind: Node
metadata: {name: worker-0}
---
kind: Pod
metadata: {namespace: full, name: a, labels: {app: rook-ceph-osd}}
spec: {nodeName: worker-0}
---
apiVersion: ceph.rook.io/v1
kind: CephCluster # want: block CephUnhealthy "OSD_FULL: 1 full osd.*daemons on worker-0"
metadata: {namespace: full, name: ceph}
status: {ceph: {health: HEALTH_ERR, details: {OSD_FULL: {message: 1 full osd(s), severity: HEALTH_ERR}}}}
---
apiVersion: ceph.rook.io/v1
kind: CephCluster # want: warn CephUnhealthy
metadata: {namespace: external, name: ceph}
status: {ceph: {health: HEALTH_ERR, details: {MGR_MODULE_ERROR: {message: a module has failed, severity: HEALTH_ERR}}}}
---
kind: Pod
metadata: {namespace: degraded, name: a, labels: {app: rook-ceph-mon}}
spec: {nodeName: worker-0}
---
apiVersion: ceph.rook.io/v1
kind: CephCluster # want: warn CephUnhealthy "PG_DEGRADED"
metadata: {namespace: degraded, name: ceph}
status: {ceph: {health: HEALTH_WARN, details: {PG_DEGRADED: {message: 3 pgs degraded, severity: HEALTH_WARN}}}}
---
kind: Pod
metadata: {namespace: noisy, name: a, labels: {app: rook-ceph-osd}}
spec: {nodeName: worker-0}
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {namespace: noisy, name: ceph}
status: {ceph: {health: HEALTH_WARN, details: {RECENT_CRASH: {message: 1 daemons have recently crashed}}}}
