# A compact cluster's empty worker pool is fine, and so is a pool that selects nothing.
kind: MachineConfigPool
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: MachineConfigPool
metadata: {name: spare}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/spare: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: MachineConfigPool
# want: warn OnlyMasters "selects only m-0"
metadata: {name: storage}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/storage: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: Node
metadata:
  name: m-0
  labels: {node-role.kubernetes.io/master: "", node-role.kubernetes.io/worker: "", node-role.kubernetes.io/storage: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
