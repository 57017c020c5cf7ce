# status: unknown
kind: Node
metadata: {name: worker-0}
---
kind: NodeFacts
metadata: {name: worker-0}
cni:
  - {path: /run/multus/cni/net.d, reader: multus, fault: unreadable, detail: /run/multus/cni/net.d/10-net.conf cannot be read}
