# They are bare, and come back with their node.
kind: MachineConfigPool
metadata: {name: master}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}}
---
kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
metadata: {name: master-2, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Pod
metadata: {namespace: openshift-etcd, name: etcd-guard-master-0, labels: {app: guard}}
spec: {nodeName: master-0}
---
kind: Pod
metadata: {namespace: openshift-etcd, name: etcd-guard-master-1, labels: {app: guard}}
spec: {nodeName: master-1}
---
kind: Pod
metadata: {namespace: openshift-etcd, name: etcd-guard-master-2, labels: {app: guard}}
spec: {nodeName: master-2}
---
kind: PodDisruptionBudget
metadata: {namespace: openshift-etcd, name: etcd-guard-pdb}
spec: {minAvailable: 2, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: guard}}}
