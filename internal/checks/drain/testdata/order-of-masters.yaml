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
kind: ReplicaSet
metadata: {namespace: openshift-machine-config-operator, name: machine-config-operator}
spec: {replicas: 1, template: {metadata: {labels: {app: machine-config-operator, k8s-app: machine-config-operator}}}}
---
kind: Pod
metadata: {namespace: openshift-machine-config-operator, name: machine-config-operator-0, labels: {app: machine-config-operator, k8s-app: machine-config-operator}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: machine-config-operator}]}
spec: {nodeName: master-0}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 1, template: {metadata: {labels: {app: web}}}}
---
kind: Pod # want: block BudgetExhausted "3rd of 3"
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: master-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
