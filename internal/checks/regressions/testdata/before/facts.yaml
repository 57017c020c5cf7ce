kind: Node
metadata: {name: same}
---
kind: Node
metadata: {name: lost}
---
kind: Node
metadata: {name: changed}
---
kind: NodeFacts
metadata: {name: same}
cni:
  - {path: /etc/cni/net.d, reader: cri-o, winner: 10-net.conf, files: [{name: 10-net.conf, network: pods, sha256: a}]}
nfs:
  - {server: filer, export: /a, state: answers}
  - {server: filer, export: /b, state: silent}
---
kind: NodeFacts
metadata: {name: lost}
cni:
  - {path: /etc/cni/net.d, reader: cri-o, winner: 10-net.conf, files: [{name: 10-net.conf, network: pods, sha256: a}]}
---
kind: NodeFacts
metadata: {name: changed}
cni:
  - {path: /etc/cni/net.d, reader: cri-o, winner: 10-net.conf, files: [{name: 10-net.conf, network: pods, sha256: a}]}
