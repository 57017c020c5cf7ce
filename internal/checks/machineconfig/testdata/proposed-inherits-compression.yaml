# Before 4.20 a plain file inherits the compression of one that it overrides.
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
    storage:
      files:
      - {path: /etc/a, contents: {source: "data:;base64,H4sIAAAAAAACA0sEAEO+t+gBAAAA", compression: gzip}}
---
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.18.9}}
---
kind: MachineConfig
metadata: {name: 50-packed, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/a, contents: {source: "data:;base64,H4sIAAAAAAACA0sEAEO+t+gBAAAA", compression: gzip}}
---
# proposed
kind: MachineConfig
metadata: {name: 60-plain, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/a, contents: {source: "data:,x"}} # want: block Undecodable "compressed"
