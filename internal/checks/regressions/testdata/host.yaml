# run: post
# baseline: before/host.yaml
kind: Node
# want: block HostWorse "/dev/sdb is absent"
# want: block HostWorse "drifted from its config in /etc/new\n"
# want: warn HostWorse "now one of v2"
# want: warn HostWorse "staged deployment"
# want: info HostWorse "SELinux"
# want: warn HostWorse "lost the layered agent"
# want: warn HostWorse "lost the kernel arguments nosmt"
metadata: {name: worse}
---
kind: NodeFacts
metadata: {name: worse}
host:
  format: 1
  cpuLevel: 2
  config: {name: rendered-1, drift: [{path: /etc/old, kind: content}, {path: /etc/new, kind: missing}]}
  ostree: {staged: true, selinuxChanged: policy.33}
  mounts: [{source: /etc/fstab, device: /dev/sdb, where: /var/data, absent: true}]
---
kind: Node
metadata: {name: updated}
---
kind: NodeFacts
metadata: {name: updated}
host:
  format: 1
  config: {name: rendered-2, drift: [{path: /etc/old, kind: content}]}
  ostree: {selinuxChanged: policy.33}
  mounts: [{source: /etc/fstab, device: /dev/sdb, where: /var/data, absent: true}]
---
kind: Node
metadata: {name: earlier}
---
kind: NodeFacts
metadata: {name: earlier}
host: {format: 1, ostree: {staged: true}}
