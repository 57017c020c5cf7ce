# Paths that the daemon cannot write, or will miss after the reboot.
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
      - {path: /etc/site/a, contents: {source: "data:,x"}}
---
# proposed
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /usr/bin/site, contents: {source: "data:,x"}} # want: block UnwritablePath "read-only.*/usr/local/bin/site"
      - {path: /data/a, contents: {source: "data:,x"}} # want: block UnwritablePath "/data/a"
      - {path: /run/site, contents: {source: "data:,x"}} # want: block UnwritablePath "reboot"
      - {path: /etc/site/a/b, contents: {source: "data:,x"}} # want: block UnwritablePath "beneath /etc/site/a"
      - {path: /etc/site, contents: {source: "data:,x"}} # want: block UnwritablePath "is a directory"
