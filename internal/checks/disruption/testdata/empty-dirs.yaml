kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: ReplicaSet # want: warn EmptyDirLost "emptyDir uploads of"
metadata: {namespace: shop, name: uploads}
spec: {replicas: 3, template: {metadata: {labels: {app: uploads}}, spec: {volumes: [{name: uploads, emptyDir: {}}, {name: sockets, emptyDir: {medium: Memory}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: uploads-0, labels: {app: uploads}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: uploads}]}
spec: {nodeName: worker-0, volumes: [{name: uploads, emptyDir: {}}, {name: sockets, emptyDir: {medium: Memory}}]}
---
kind: Pod
metadata: {namespace: shop, name: uploads-1, labels: {app: uploads}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: uploads}]}
spec: {nodeName: worker-1, volumes: [{name: uploads, emptyDir: {}}, {name: sockets, emptyDir: {medium: Memory}}]}
---
kind: Pod
metadata: {namespace: shop, name: uploads-2, labels: {app: uploads}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: uploads}]}
spec: {nodeName: worker-2, volumes: [{name: uploads, emptyDir: {}}, {name: sockets, emptyDir: {medium: Memory}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: uploads}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: uploads}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: in-memory}
spec: {replicas: 3, template: {metadata: {labels: {app: in-memory}}, spec: {volumes: [{name: cache, emptyDir: {medium: Memory}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: in-memory-0, labels: {app: in-memory}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: in-memory}]}
spec: {nodeName: worker-0, volumes: [{name: cache, emptyDir: {medium: Memory}}]}
---
kind: Pod
metadata: {namespace: shop, name: in-memory-1, labels: {app: in-memory}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: in-memory}]}
spec: {nodeName: worker-1, volumes: [{name: cache, emptyDir: {medium: Memory}}]}
---
kind: Pod
metadata: {namespace: shop, name: in-memory-2, labels: {app: in-memory}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: in-memory}]}
spec: {nodeName: worker-2, volumes: [{name: cache, emptyDir: {medium: Memory}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: in-memory}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: in-memory}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: meshed}
spec: {replicas: 3, template: {metadata: {labels: {app: meshed}}, spec: {volumes: [{name: istio-data, emptyDir: {}}, {name: workload-socket, emptyDir: {}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: meshed-0, labels: {app: meshed}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: meshed}]}
spec: {nodeName: worker-0, volumes: [{name: istio-data, emptyDir: {}}, {name: workload-socket, emptyDir: {}}]}
---
kind: Pod
metadata: {namespace: shop, name: meshed-1, labels: {app: meshed}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: meshed}]}
spec: {nodeName: worker-1, volumes: [{name: istio-data, emptyDir: {}}, {name: workload-socket, emptyDir: {}}]}
---
kind: Pod
metadata: {namespace: shop, name: meshed-2, labels: {app: meshed}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: meshed}]}
spec: {nodeName: worker-2, volumes: [{name: istio-data, emptyDir: {}}, {name: workload-socket, emptyDir: {}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: meshed}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: meshed}}}
---
kind: DaemonSet
metadata: {namespace: shop, name: agent}
spec: {template: {metadata: {labels: {app: agent}}, spec: {volumes: [{name: buffer, emptyDir: {}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: agent-0, labels: {app: agent}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]}
spec: {nodeName: worker-0, volumes: [{name: buffer, emptyDir: {}}]}
---
kind: Pod # want: warn PodLost # want: warn EmptyDirLost "work"
metadata: {namespace: shop, name: bare}
spec: {nodeName: worker-0, volumes: [{name: work, emptyDir: {}}]}
