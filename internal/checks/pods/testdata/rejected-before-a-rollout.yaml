kind: Node
metadata: {name: worker-0}
---
kind: Pod
# want: warn BarePodRejected
metadata: {namespace: shop, name: old}
spec: {nodeName: worker-0}
status: {phase: Failed, reason: NodeAffinity}
