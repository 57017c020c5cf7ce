# The daemon tolerates the cordon, so it takes the port on worker-0 before web can come back there.
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: DaemonSet
metadata: {namespace: shop, name: agent}
---
kind: Pod
metadata: {namespace: shop, name: agent-0, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]}
spec: {nodeSelector: {kubernetes.io/hostname: worker-0}, tolerations: [{operator: Exists}], containers: [{name: app, ports: [{containerPort: 80, hostPort: 80}]}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 2}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, ports: [{containerPort: 80, hostPort: 80}]}]}
---
kind: Pod # want: block ReplacementUnschedulable "host port 80"
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app, ports: [{containerPort: 80, hostPort: 80}]}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
