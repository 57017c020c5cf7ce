kind: Node
# want: info NoRedundancy on Namespace kube-system
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Pod
metadata: {namespace: kube-system, name: etcd-master-0, labels: {component: etcd}}
spec: {nodeName: master-0}
