# status: unknown
kind: Node
metadata: {name: worker-0}
status:
  nodeInfo: {bootID: second}
---
kind: NodeFacts
metadata: {name: worker-0}
cni:
  - {path: /etc/kubernetes/cni/net.d, reader: cri-o, winner: 00-multus.conf, files: [{name: 00-multus.conf}, {name: 99-junk.conf, fault: invalid}]}
bootID: first
