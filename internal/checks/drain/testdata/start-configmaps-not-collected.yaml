# missing: configmaps/names
# status: unknown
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
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, envFrom: [{configMapRef: {name: settings}}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, envFrom: [{configMapRef: {name: settings}}]}]}
---
kind: Pod
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app, envFrom: [{configMapRef: {name: settings}}]}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
