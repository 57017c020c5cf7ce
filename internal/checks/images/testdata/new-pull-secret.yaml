# The update brings the login for the new image with it.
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
    storage:
      files:
      - {path: /var/lib/kubelet/config.json, contents: {source: "data:,%7B%7D"}}
---
kind: Node
# want: warn Unauthorized "also changes the node.s pull secret"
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
    failures: [{repository: q.example/os, fault: unauthorized}]
