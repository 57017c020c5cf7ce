# run: pre --to 4.21.6
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5}}
---
kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ""}} # want: warn SlowDisk "120 ms"
---
kind: Node
metadata: {name: master-2, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Pod
metadata: {namespace: openshift-etcd, name: etcd-master-0, labels: {app: etcd}}
spec: {nodeName: master-0}
---
kind: Pod
metadata: {namespace: openshift-etcd, name: etcd-master-1, labels: {app: etcd}}
spec: {nodeName: master-1}
---
kind: Pod
metadata: {namespace: openshift-etcd, name: etcd-master-2, labels: {app: etcd}}
spec: {nodeName: master-2}
---
kind: Pod
metadata: {namespace: openshift-etcd, name: installer-5}
spec: {nodeName: master-0}
status: {phase: Failed}
---
kind: NodeMetrics
metadata: {name: master-0}
etcdSyncMilliseconds: 15
---
kind: NodeMetrics
metadata: {name: master-1}
etcdSyncMilliseconds: 120
