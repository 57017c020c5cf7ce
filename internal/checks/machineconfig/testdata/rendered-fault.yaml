# A faulty MachineConfig came by another way. The fault that the nodes already have is no finding.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: "", kubernetes.io/arch: amd64}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}} # want: info PendingChange
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker]}]}
  configuration: {name: new}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /usr/bin/old, contents: {source: "data:,x"}}
---
kind: MachineConfig
metadata: {name: new}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /usr/bin/old, contents: {source: "data:,x"}}
      - {path: /usr/bin/new, contents: {source: "data:,x"}}
---
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}} # want: block UnwritablePath "oc edit machineconfig 50-site"
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /usr/bin/new, contents: {source: "data:,x"}}
