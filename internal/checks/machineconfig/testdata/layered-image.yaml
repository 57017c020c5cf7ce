kind: MachineConfigPool
# want: info PendingChange "1 node of pool worker will boot the OS image os-b.*a drain and a reboot"
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: MachineOSConfig
metadata: {name: worker}
spec: {machineConfigPool: {name: worker}}
status: {currentImagePullSpec: os-b, machineOSBuild: {name: first}}
---
kind: Node
metadata:
  name: w-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-b
    machineconfiguration.openshift.io/desiredImage: os-b
---
kind: Node
metadata:
  name: w-1
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-a
    machineconfiguration.openshift.io/desiredImage: os-a
