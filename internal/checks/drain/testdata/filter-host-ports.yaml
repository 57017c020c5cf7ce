kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
# Nothing else may use the port, so each replacement waits for its node to return.
kind: ReplicaSet
metadata: {namespace: shop, name: one-per-node}
spec: {replicas: 2, template: {metadata: {labels: {app: one-per-node}}, spec: {containers: [{name: app, ports: [{containerPort: 443, hostPort: 443}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: one-per-node-0, labels: {app: one-per-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: one-per-node}]}
spec: {nodeName: worker-0, containers: [{name: app, ports: [{containerPort: 443, hostPort: 443}]}]}
---
kind: Pod
metadata: {namespace: shop, name: one-per-node-1, labels: {app: one-per-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: one-per-node}]}
spec: {nodeName: worker-1, containers: [{name: app, ports: [{containerPort: 443, hostPort: 443}]}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: one-per-node}
spec: {minAvailable: 1, selector: {matchLabels: {app: one-per-node}}}
---
# Two pods share worker-0 on two addresses. On worker-1 an agent has the port on every address.
kind: DaemonSet
metadata: {namespace: shop, name: agent}
spec: {template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: app, ports: [{containerPort: 80, hostPort: 80}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: agent-0, labels: {app: agent}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]}
spec: {nodeName: worker-1, containers: [{name: app, ports: [{containerPort: 80, hostPort: 80}]}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: left}
spec: {replicas: 1, template: {metadata: {labels: {app: left, tier: edge}}, spec: {containers: [{name: app, ports: [{containerPort: 80, hostPort: 80, hostIP: 10.0.0.1}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: left-0, labels: {app: left, tier: edge}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: left}]}
spec: {nodeName: worker-0, containers: [{name: app, ports: [{containerPort: 80, hostPort: 80, hostIP: 10.0.0.1}]}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: right}
spec: {replicas: 1, template: {metadata: {labels: {app: right, tier: edge}}, spec: {containers: [{name: app, ports: [{containerPort: 80, hostPort: 80, hostIP: 10.0.0.2}]}]}}}
---
kind: Pod # want: block ReplacementUnschedulable "port"
metadata: {namespace: shop, name: right-0, labels: {app: right, tier: edge}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: right}]}
spec: {nodeName: worker-0, containers: [{name: app, ports: [{containerPort: 80, hostPort: 80, hostIP: 10.0.0.2}]}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: edge}
spec: {minAvailable: 1, selector: {matchLabels: {tier: edge}}}
---
kind: DaemonSet
metadata: {namespace: shop, name: udp-agent}
spec: {template: {metadata: {labels: {app: udp-agent}}, spec: {containers: [{name: app, ports: [{containerPort: 53, hostPort: 53, protocol: UDP}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: udp-agent-0, labels: {app: udp-agent}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: udp-agent}]}
spec: {nodeName: worker-1, containers: [{name: app, ports: [{containerPort: 53, hostPort: 53, protocol: UDP}]}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: tcp-left}
spec: {replicas: 1, template: {metadata: {labels: {app: tcp-left, tier: dns}}, spec: {containers: [{name: app, ports: [{containerPort: 53, hostPort: 53, hostIP: 10.0.0.1}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: tcp-left-0, labels: {app: tcp-left, tier: dns}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: tcp-left}]}
spec: {nodeName: worker-0, containers: [{name: app, ports: [{containerPort: 53, hostPort: 53, hostIP: 10.0.0.1}]}]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: tcp-right}
spec: {replicas: 1, template: {metadata: {labels: {app: tcp-right, tier: dns}}, spec: {containers: [{name: app, ports: [{containerPort: 53, hostPort: 53, hostIP: 10.0.0.2}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: tcp-right-0, labels: {app: tcp-right, tier: dns}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: tcp-right}]}
spec: {nodeName: worker-0, containers: [{name: app, ports: [{containerPort: 53, hostPort: 53, hostIP: 10.0.0.2}]}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: dns}
spec: {minAvailable: 1, selector: {matchLabels: {tier: dns}}}
