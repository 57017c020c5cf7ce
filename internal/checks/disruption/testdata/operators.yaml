kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: migrates}
spec: {evictionStrategy: LiveMigrate}
---
kind: Pod
metadata: {namespace: vms, name: virt-launcher-migrates, labels: {kubevirt.io: virt-launcher}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: migrates}]}
spec: {nodeName: worker-0, volumes: [{name: private, emptyDir: {}}]}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance # want: warn Outage
metadata: {namespace: vms, name: restarts, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachine, name: restarts}]}
spec: {evictionStrategy: None}
---
kind: Pod
metadata: {namespace: vms, name: virt-launcher-restarts, labels: {kubevirt.io: virt-launcher}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: restarts}]}
spec: {nodeName: worker-0, volumes: [{name: private, emptyDir: {}}]}
---
# Each Ceph daemon is a workload of one pod, and Ceph stays up without it.
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: rook-ceph-osd-0, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: osd-0}]}
spec: {replicas: 1}
---
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-0, labels: {app: rook-ceph-osd, rook_cluster: rook-ceph}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rook-ceph-osd-0}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: rook-ceph-osd-1, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: osd-1}]}
spec: {replicas: 1}
---
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-1, labels: {app: rook-ceph-osd, rook_cluster: rook-ceph}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rook-ceph-osd-1}]}
spec: {nodeName: worker-1, nodeSelector: {kubernetes.io/hostname: worker-1}}
---
kind: ReplicaSet
metadata: {namespace: rook-ceph, name: rook-ceph-osd-2, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: osd-2}]}
spec: {replicas: 1}
---
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-2, labels: {app: rook-ceph-osd, rook_cluster: rook-ceph}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rook-ceph-osd-2}]}
spec: {nodeName: worker-2, nodeSelector: {kubernetes.io/hostname: worker-2}}
---
kind: Pod
metadata: {namespace: longhorn-system, name: instance-manager-0, labels: {longhorn.io/component: instance-manager}, ownerReferences: [{apiVersion: longhorn.io/v1beta2, kind: InstanceManager, name: instance-manager-0}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: longhorn-system, name: instance-manager-0}
spec: {minAvailable: 1, selector: {matchLabels: {longhorn.io/component: instance-manager}}}
---
kind: Pod
metadata: {namespace: db, name: pg-1, labels: {cnpg.io/cluster: pg, cnpg.io/instanceRole: primary}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: pg}]}
spec: {nodeName: worker-0, volumes: [{name: scratch-data, emptyDir: {}}]}
---
kind: Pod
metadata: {namespace: db, name: pg-2, labels: {cnpg.io/cluster: pg, cnpg.io/instanceRole: replica}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: pg}]}
spec: {nodeName: worker-1, volumes: [{name: scratch-data, emptyDir: {}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: pg-primary}
spec: {minAvailable: 1, selector: {matchLabels: {cnpg.io/instanceRole: primary}}}
