# A misspelt role, and files that later MachineConfigs override in every pool or in one.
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
kind: Node
metadata:
  name: infra-0
  labels: {node-role.kubernetes.io/infra: "", kubernetes.io/arch: amd64}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: infra, labels: {pool: infra}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, infra]}]}
  configuration: {name: old}
---
# proposed
kind: MachineConfig
metadata: {name: 50-typo, labels: {machineconfiguration.openshift.io/role: workers}} # want: warn NotSelected "workers.*the roles here are infra, worker.*role: worker"
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/a, contents: {source: "data:,x"}}
---
# proposed
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/b, contents: {source: "data:,x"}} # want: warn Overridden "/etc/b has no effect.*60-later"
      - {path: /etc/c, contents: {source: "data:,x"}} # want: info Overridden "pool infra.*00-infra"
      - {path: /etc/d, contents: {source: "data:,x"}}
---
kind: MachineConfig
metadata: {name: 60-later, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/b, contents: {source: "data:,y"}}
      - {path: /etc/d, contents: {source: "data:,x"}}
---
kind: MachineConfig
metadata: {name: 00-infra, labels: {machineconfiguration.openshift.io/role: infra}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/c, contents: {source: "data:,y"}}
