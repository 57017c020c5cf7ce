# missing: machineconfigs.machineconfiguration.openshift.io
# status: unknown
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
---
kind: MachineConfigPool
metadata: {name: worker} # want: info PendingChange "expect a drain and a reboot"
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: new}
