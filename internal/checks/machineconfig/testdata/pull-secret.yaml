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
metadata: {name: worker} # want: info PendingChange "neither a drain nor a reboot"
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: new}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /var/lib/kubelet/config.json, contents: {source: "data:,a"}}
---
kind: MachineConfig
metadata: {name: new}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /var/lib/kubelet/config.json, contents: {source: "data:,b"}}
