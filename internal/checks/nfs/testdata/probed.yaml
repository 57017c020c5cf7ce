kind: Node # want: block ServerSilent "filer:/a.*umount"
metadata: {name: worker-0}
---
kind: Node # want: warn ServerSilent
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: NodeFacts
metadata: {name: worker-0}
nfs: [{server: filer, export: /a, address: "192.0.2.10:2049", mountPoints: [/mnt/a], state: silent}]
---
kind: NodeFacts
metadata: {name: worker-1}
nfs: [{server: filer, export: /a, address: "192.0.2.10:2049", mountPoints: [/mnt/a], state: silent, soft: true}]
---
kind: NodeFacts
metadata: {name: worker-2}
nfs: [{server: filer, export: /a, address: "192.0.2.10:2049", mountPoints: [/mnt/a], state: answers}]
