kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5}}
---
kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
# want: block QuorumAtRisk "2 of 3 members.*master-2 has an unready etcd pod"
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
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1h ago}]
