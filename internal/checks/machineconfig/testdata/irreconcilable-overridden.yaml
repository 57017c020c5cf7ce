# status: pass
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
---
kind: MachineConfigPool
metadata: {name: worker} # want: info PendingChange
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: new}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
---
kind: MachineConfig
metadata: {name: new}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      disks: [{device: /dev/sdb}]
---
kind: MachineConfiguration
metadata: {name: cluster}
spec: {irreconcilableValidationOverrides: {storage: [Disks]}}
