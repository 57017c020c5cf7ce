kind: Infrastructure
metadata: {name: cluster}
status: {controlPlaneTopology: SingleReplica}
---
kind: MachineConfigPool
metadata: {name: master}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}, configuration: {name: new}}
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
kind: Node # want: warn SingleNodeReboots
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old, machineconfiguration.openshift.io/state: Done}}
---
kind: Pod
metadata: {namespace: shop, name: bare}
spec: {nodeName: master-0}
