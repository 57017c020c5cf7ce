# run: pre --pool worker
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: MachineConfigPool
metadata: {name: edge}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/edge: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: Node
# want: warn SRIOVDrain "about to drain asked"
metadata:
  name: asked
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    sriovnetwork.openshift.io/state: Drain_Required
---
kind: Node
# want: warn SRIOVDrain "at work on"
metadata:
  name: cordoned
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    sriovnetwork.openshift.io/state: Reboot_Required
spec: {unschedulable: true}
---
kind: Node
# want: warn SRIOVDrain
metadata:
  name: contested
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: new
    machineconfiguration.openshift.io/state: Done
    sriovnetwork.openshift.io/state: Draining
---
kind: Node
metadata:
  name: idle
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    sriovnetwork.openshift.io/state: Idle
---
kind: Node
# want: info SRIOVDrain
metadata:
  name: elsewhere
  labels: {node-role.kubernetes.io/edge: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    sriovnetwork.openshift.io/state: Drain_Required
