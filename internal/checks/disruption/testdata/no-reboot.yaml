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
spec: {config: {ignition: {version: 3.4.0}, passwd: {users: [{name: core, sshAuthorizedKeys: [second]}]}}}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old, machineconfiguration.openshift.io/state: Done}}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old, machineconfiguration.openshift.io/state: Done}}
---
kind: Pod # want: info PodLost
metadata: {namespace: shop, name: bare}
spec: {nodeName: worker-0}
