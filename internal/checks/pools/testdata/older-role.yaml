# missing: kubeletconfigs containerruntimeconfigs machineosconfigs
# status: unknown
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: Node
metadata:
  name: w-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-a
    machineconfiguration.openshift.io/desiredImage: os-a
