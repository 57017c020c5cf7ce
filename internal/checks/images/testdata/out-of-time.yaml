# status: unknown
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
  configuration: {name: new}
---
kind: MachineConfig
metadata: {name: old}
spec:
  osImageURL: q.example/os:1
  config:
    ignition: {version: 3.4.0}
---
kind: MachineConfig
metadata: {name: new}
spec:
  osImageURL: q.example/os:2
  config:
    ignition: {version: 3.4.0}
---
kind: Node
metadata:
  name: worker
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: worker}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: m.example/os, mirror: true, fault: notFound}, {repository: q.example/os, fault: unknown}]
