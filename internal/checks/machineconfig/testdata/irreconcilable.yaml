# Neither can change on a running node.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
---
kind: MachineConfigPool
metadata: {name: worker} # want: info PendingChange # want: block Irreconcilable "storage.disks and fips"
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
  fips: true
  config:
    ignition: {version: 3.4.0}
    storage:
      disks: [{device: /dev/sdb}]
