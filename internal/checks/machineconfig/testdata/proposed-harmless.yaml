# Keys that Ignition reads in spite of their case, and keys with which nothing is lost.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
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
    networkd: {}
    Storage:
      files: [{path: /etc/a, contents: {source: "data:,a"}}]
    systemd:
      units:
      - {name: chronyd.service, enable: true, enabled: true}
      - {name: iscsid.service, enable: true} # want: warn Ignored "Write enabled"
---
# proposed
kind: MachineConfig
metadata: {name: 51-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  KernelArguments: [quiet] # want: warn Ignored "the API server drops it"
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/b, filesystem: root, contents: {source: "data:,b", overwrite: true}}
      - {path: /etc/c, filesystem: data, contents: {source: "data:,c"}} # want: warn Ignored "filesystem"
