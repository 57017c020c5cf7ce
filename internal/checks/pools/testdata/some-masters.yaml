kind: MachineConfigPool
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: MachineConfigPool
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
  labels: {node-role.kubernetes.io/master: "", node-role.kubernetes.io/storage: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
---
kind: Node
metadata:
  name: s-0
  labels: {node-role.kubernetes.io/storage: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
