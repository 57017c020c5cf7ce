# The update brings no image, so a failing registry does not stop it.
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
  configuration: {name: old}
---
kind: MachineConfig
metadata: {name: old}
spec:
  osImageURL: q.example/os:1
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/crio/crio.conf.d/00-default, contents: {source: "data:,pause_image%20%3D%20%22q.example/pause%3A1%22"}}
---
kind: Node
# want: info Unreachable "a new node would"
# want: warn Unreachable "CRI-O on worker cannot pull q.example/pause:1"
metadata:
  name: worker
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: worker}
images:
  pulls:
  - image: q.example/os:1
    os: true
    failures: [{repository: q.example/os, fault: unreachable}]
  - {image: "q.example/pause:1", failures: [{repository: q.example/pause, fault: unreachable}]}
