# run: post
# baseline: before/facts.yaml
kind: Node
metadata: {name: same}
---
kind: NodeFacts
metadata: {name: same}
cni:
  - {path: /etc/cni/net.d, reader: cri-o, winner: 10-net.conf, files: [{name: 10-net.conf, network: pods, sha256: b}]}
nfs:
  - {server: filer, export: /a, state: answers}
  - {server: filer, export: /b, state: silent}
---
kind: Node
# want: block CNIChanged "is missing"
metadata: {name: lost}
---
kind: NodeFacts
metadata: {name: lost}
cni:
  - {path: /etc/cni/net.d, reader: cri-o, fault: missing, detail: /etc/cni/net.d/10-net.conf is missing}
---
kind: Node
# want: warn CNIChanged "now uses 00-other.conf"
# want: block MountSilent "filer:/a"
metadata: {name: changed}
---
kind: NodeFacts
metadata: {name: changed}
cni:
  - {path: /etc/cni/net.d, reader: cri-o, winner: 00-other.conf, files: [{name: 00-other.conf, network: pods, sha256: a}]}
nfs:
  - {server: filer, export: /a, state: silent}
  - {server: filer, export: /b, state: silent}
