# run: pre --to 4.21.5
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.20.3}, history: [{state: Completed, version: 4.20.3}]}
---
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: Namespace
metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: baseline}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, readinessProbe: {tcpSocket: {host: db.example.com, port: 5432}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, readinessProbe: {tcpSocket: {host: db.example.com, port: 5432}}}]}
---
kind: Pod # want: block ReplacementRefused "as of Kubernetes 1.34.*oc label namespace shop pod-security.kubernetes.io/enforce-version=v1.33 --overwrite"
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app, readinessProbe: {tcpSocket: {host: db.example.com, port: 5432}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: Namespace
metadata: {name: pinned, labels: {pod-security.kubernetes.io/enforce: baseline, pod-security.kubernetes.io/enforce-version: v1.31}}
---
kind: ReplicaSet
metadata: {namespace: pinned, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, readinessProbe: {tcpSocket: {host: db.example.com, port: 5432}}}]}}}
---
kind: Pod
metadata: {namespace: pinned, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, readinessProbe: {tcpSocket: {host: db.example.com, port: 5432}}}]}
---
kind: Pod
metadata: {namespace: pinned, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app, readinessProbe: {tcpSocket: {host: db.example.com, port: 5432}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: pinned, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
# Today's API server admits it.
kind: Trial
metadata: {namespace: shop, name: replicaset.web}
spec: {containers: [{name: app}]}
