# run: pre --to 4.21.6
kind: Node
# want: block EtcdBackupOld "snapshot.db on master-1, is 2d"
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: NodeFacts
metadata: {name: master-0}
host: {format: 1, etcdBackups: {directory: /var/backups}}
---
kind: Node
metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ""}}
---
kind: NodeFacts
metadata: {name: master-1}
host: {format: 1, etcdBackups: {directory: /var/backups, newest: /var/backups/snapshot.db, takenAt: 48h ago}}
