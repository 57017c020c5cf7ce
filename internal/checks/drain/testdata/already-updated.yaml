kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}, configuration: {name: new}}
status: {configuration: {name: old}}
---
kind: MachineConfig
metadata: {name: old}
spec: {config: {ignition: {version: 3.4.0}, passwd: {users: [{name: core, sshAuthorizedKeys: [first]}]}}}
---
kind: MachineConfig
metadata: {name: new}
spec: {config: {ignition: {version: 3.4.0}, passwd: {users: [{name: core, sshAuthorizedKeys: [first]}]}}, kernelArguments: [nosmt]}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: new, machineconfiguration.openshift.io/desiredConfig: new, machineconfiguration.openshift.io/state: Done}}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old, machineconfiguration.openshift.io/state: Done}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: behind}
spec: {replicas: 1, template: {metadata: {labels: {app: behind}}}}
---
kind: Pod
metadata: {namespace: shop, name: behind-0, labels: {app: behind}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: behind}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: behind}
spec: {minAvailable: 1, selector: {matchLabels: {app: behind}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: ahead}
spec: {replicas: 1, template: {metadata: {labels: {app: ahead}}}}
---
kind: Pod # want: block BudgetExhausted "^worker-1 "
metadata: {namespace: shop, name: ahead-0, labels: {app: ahead}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: ahead}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: ahead}
spec: {minAvailable: 1, selector: {matchLabels: {app: ahead}}}
