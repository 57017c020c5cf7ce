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
metadata:
  name: master-2
  labels: {node-role.kubernetes.io/master: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 5m ago}]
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
  conditions: [{type: Ready, status: "False", lastTransitionTime: 5m ago}]
---
kind: ClusterOperator
metadata: {name: etcd}
status:
  conditions:
  - {type: Degraded, status: "True", lastTransitionTime: 2m ago, message: "2 of 3 members are available"}
