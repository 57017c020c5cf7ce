# A node that has just taken the new config gets no grace.
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-new}
status:
  configuration: {name: rendered-old}
---
kind: Node
# want: block NotReady
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-new
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Done
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 10s ago}]
---
kind: Node
# want: warn NotReady
metadata:
  name: worker-1
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 10s ago}]
