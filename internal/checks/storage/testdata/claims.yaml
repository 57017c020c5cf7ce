# run: pre --pool worker
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: MachineConfigPool
metadata: {name: infra}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: infra-0, labels: {node-role.kubernetes.io/infra: ""}}
---
kind: PersistentVolumeClaim
# want: warn ClaimUnbound "uses-unbound has waited 24h"
metadata: {namespace: shop, name: unbound}
status: {phase: Pending}
---
kind: Pod
metadata: {namespace: shop, name: uses-unbound}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: unbound}}]}
---
kind: Pod
# want: warn ClaimUnbound "does not exist" on PersistentVolumeClaim shop/absent
metadata: {namespace: shop, name: uses-absent}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: absent}}]}
---
kind: PersistentVolumeClaim
# want: block ClaimDoomed "lost its volume"
metadata: {namespace: shop, name: lost}
status: {phase: Lost}
---
kind: Pod
metadata: {namespace: shop, name: uses-lost, ownerReferences: [{kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: lost}}]}
---
kind: PersistentVolumeClaim
# want: block ClaimDoomed "being deleted"
metadata: {namespace: shop, name: deleted, deletionTimestamp: 48h ago}
status: {phase: Bound}
---
kind: Pod
metadata: {namespace: shop, name: uses-deleted, ownerReferences: [{kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: deleted}}]}
---
kind: PersistentVolumeClaim
# want: warn ClaimDoomed
metadata: {namespace: shop, name: elsewhere}
status: {phase: Lost}
---
kind: Pod
metadata: {namespace: shop, name: uses-elsewhere, ownerReferences: [{kind: ReplicaSet, name: web}]}
spec: {nodeName: infra-0, volumes: [{name: data, persistentVolumeClaim: {claimName: elsewhere}}]}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: unused}
status: {phase: Pending}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: fresh}
status: {phase: Pending}
---
kind: Pod
metadata: {namespace: shop, name: uses-fresh, creationTimestamp: 10s ago}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: fresh}}]}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: done}
status: {phase: Lost}
---
kind: Pod
metadata: {namespace: shop, name: uses-done}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: done}}]}
status: {phase: Succeeded}
---
kind: StorageClass
metadata: {name: late}
provisioner: csi.example.com
volumeBindingMode: WaitForFirstConsumer
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: late}
spec: {storageClassName: late}
status: {phase: Pending}
---
kind: Pod
metadata: {namespace: shop, name: uses-late}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: late}}]}
