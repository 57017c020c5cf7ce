# Configs that the MCO of 4.18 refuses.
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
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.18.9}}
---
# proposed
kind: MachineConfig
metadata: {name: 50-new, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.5.0} # want: block InvalidIgnition "4.18 .*3.4.0"
---
# proposed
kind: MachineConfig
metadata: {name: 51-unknown, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.9.0} # want: block InvalidIgnition "3.9.0"
---
# proposed
kind: MachineConfig
metadata: {name: 52-files, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: etc/motd, contents: {source: "data:,x"}} # want: block InvalidIgnition "etc/motd.*not absolute"
      - {path: /etc/a, contents: {source: "data:;base64,a!"}} # want: block InvalidIgnition "/etc/a.*decoded"
---
# proposed
kind: MachineConfig
metadata: {name: 53-empty, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/b} # want: block InvalidIgnition "/etc/b, which has no contents.source"
---
# proposed
kind: MachineConfig
metadata: {name: 54-spec2, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 2.2.0}
    storage:
      files:
      - {path: /etc/c, contents: {source: "data:,x"}} # want: block InvalidIgnition "filesystem: root"
---
# proposed
kind: MachineConfig
metadata: {name: 55-mode, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/d, mode: "0644", contents: {source: "data:,x"}} # want: block InvalidIgnition "mode.*string is the wrong type"
