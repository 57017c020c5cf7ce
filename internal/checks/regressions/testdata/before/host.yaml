kind: Node
metadata: {name: worse}
---
kind: NodeFacts
metadata: {name: worse}
host:
  format: 1
  cpuLevel: 3
  config: {name: rendered-1, drift: [{path: /etc/old, kind: content}]}
  ostree: {packages: [agent], kernelArguments: [nosmt]}
  mounts: [{source: /etc/fstab, device: /dev/sdb, where: /var/data}]
---
kind: Node
metadata: {name: updated}
---
kind: NodeFacts
metadata: {name: updated}
host:
  format: 1
  config: {name: rendered-1, drift: [{path: /etc/old, kind: content}]}
  ostree: {packages: [usbguard], kernelArguments: [nosmt], selinuxChanged: policy.33}
  mounts: [{source: /etc/fstab, device: /dev/sdb, where: /var/data, absent: true}]
---
kind: Node
metadata: {name: earlier}
---
kind: NodeFacts
metadata: {name: earlier}
