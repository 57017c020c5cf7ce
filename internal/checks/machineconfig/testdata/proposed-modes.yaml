# Modes that were meant as octal. MCO also refuses one that a later MachineConfig overrides.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: "", kubernetes.io/arch: amd64}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker]}]}
  configuration: {name: old}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
---
# proposed
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/a, mode: 644, contents: {source: "data:,x"}} # want: block InvalidMode "01204.*0644, or 420"
      - {path: /etc/b, mode: 400, contents: {source: "data:,x"}} # want: warn InvalidMode "0620"
      - {path: /etc/c, mode: 755, contents: {source: "data:,x"}} # want: block InvalidMode "/etc/c"
---
# proposed
kind: MachineConfig
metadata: {name: 60-later, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/c, mode: 0755, contents: {source: "data:,x"}}
