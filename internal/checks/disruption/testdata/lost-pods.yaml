kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: Pod # want: warn PodLost "shop/bare .*no controller"
metadata: {namespace: shop, name: bare}
spec: {nodeName: worker-0}
---
kind: Pod # want: warn PodLost "gone" on ReplicaSet shop/deleted
metadata: {namespace: shop, name: orphan, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: deleted}]}
spec: {nodeName: worker-1}
---
kind: Pod # want: warn PodLost on Build shop/app-1
metadata: {namespace: shop, name: build, ownerReferences: [{apiVersion: build.openshift.io/v1, kind: Build, name: app-1}]}
spec: {nodeName: worker-1}
---
kind: Job # want: warn PodLost "backoffLimit"
metadata: {namespace: shop, name: no-retry}
spec: {backoffLimit: 0, template: {metadata: {labels: {app: no-retry}}}}
---
kind: Pod
metadata: {namespace: shop, name: no-retry-0, labels: {app: no-retry}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: no-retry}]}
spec: {nodeName: worker-0}
---
kind: Job # want: info JobRestarts "1 running pod"
metadata: {namespace: shop, name: retries}
spec: {template: {metadata: {labels: {app: retries}}}}
---
kind: Pod
metadata: {namespace: shop, name: retries-0, labels: {app: retries}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: retries}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: finished}
spec: {nodeName: worker-0}
status: {phase: Succeeded}
---
kind: Pod
metadata: {namespace: shop, name: leaving, deletionTimestamp: 10s ago}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: static, annotations: {kubernetes.io/config.mirror: x}}
spec: {nodeName: worker-0}
---
kind: DaemonSet
metadata: {namespace: shop, name: agent}
spec: {template: {metadata: {labels: {app: agent}}}}
---
kind: Pod
metadata: {namespace: shop, name: agent-0, labels: {app: agent}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]}
spec: {nodeName: worker-0}
