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
metadata: {namespace: shop, name: host-path}
spec: {replicas: 1, template: {metadata: {labels: {app: host-path}}, spec: {volumes: [{name: export, hostPath: {path: /srv}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: host-path-0, labels: {app: host-path}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: host-path}]}
spec: {nodeName: worker-0, volumes: [{name: export, hostPath: {path: /srv}}]}
---
kind: Service
metadata: {namespace: shop, name: host-path}
spec: {clusterIP: 172.30.1.1, selector: {app: host-path}}
---
kind: Pod # want: warn ServerInterrupted "without what is in its hostPath /srv"
metadata: {namespace: shop, name: host-path-client}
spec: {nodeName: worker-1, volumes: [{name: data, nfs: {server: 172.30.1.1, path: /}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: empty-dir}
spec: {replicas: 1, template: {metadata: {labels: {app: empty-dir}}, spec: {volumes: [{name: export, emptyDir: {}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: empty-dir-0, labels: {app: empty-dir}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: empty-dir}]}
spec: {nodeName: worker-0, volumes: [{name: export, emptyDir: {}}]}
---
kind: Service
metadata: {namespace: shop, name: empty-dir}
spec: {clusterIP: 172.30.1.2, selector: {app: empty-dir}}
---
kind: Pod # want: warn ServerInterrupted "without what is in its emptyDir export"
metadata: {namespace: shop, name: empty-dir-client}
spec: {nodeName: worker-1, volumes: [{name: data, nfs: {server: 172.30.1.2, path: /}}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: pinned}
spec: {replicas: 1, template: {metadata: {labels: {app: pinned}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}, volumes: [{name: export, hostPath: {path: /srv}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: pinned-0, labels: {app: pinned}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}, volumes: [{name: export, hostPath: {path: /srv}}]}
---
kind: Service
metadata: {namespace: shop, name: pinned}
spec: {clusterIP: 172.30.1.3, selector: {app: pinned}}
---
kind: Pod # want: warn ServerInterrupted "to unmount\n"
metadata: {namespace: shop, name: pinned-client}
spec: {nodeName: worker-1, volumes: [{name: data, nfs: {server: 172.30.1.3, path: /}}]}
---
kind: PersistentVolume
metadata: {name: disk}
spec: {claimRef: {namespace: shop, name: disk}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: disk}
spec: {volumeName: disk}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: claim}
spec: {replicas: 1, template: {metadata: {labels: {app: claim}}, spec: {volumes: [{name: tmp, emptyDir: {}}, {name: export, persistentVolumeClaim: {claimName: disk}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: claim-0, labels: {app: claim}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: claim}]}
spec: {nodeName: worker-0, volumes: [{name: tmp, emptyDir: {}}, {name: export, persistentVolumeClaim: {claimName: disk}}]}
---
kind: Service
metadata: {namespace: shop, name: claim}
spec: {clusterIP: 172.30.1.4, selector: {app: claim}}
---
kind: Pod # want: warn ServerInterrupted "claim-client\n"
metadata: {namespace: shop, name: claim-client}
spec: {nodeName: worker-1, volumes: [{name: data, nfs: {server: 172.30.1.4, path: /}}]}
---
# A machine that migrates serves throughout.
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: shop, name: vm}
spec: {evictionStrategy: LiveMigrate}
---
kind: Pod
metadata: {namespace: shop, name: virt-launcher-vm, labels: {app: vm}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: vm}]}
spec: {nodeName: worker-0}
---
kind: Service
metadata: {namespace: shop, name: vm}
spec: {clusterIP: 172.30.1.5, selector: {app: vm}}
---
kind: Pod
metadata: {namespace: shop, name: vm-client}
spec: {nodeName: worker-1, volumes: [{name: data, nfs: {server: 172.30.1.5, path: /}}]}
