# A custom pool takes the workers' OS, unless it names its own.
kind: MachineConfig
metadata: {name: old}
spec: {osImageURL: old}
---
kind: MachineConfig
metadata: {name: new}
spec: {osImageURL: new}
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: new}
  osImageStream: {name: rhel-10}
---
kind: MachineConfigPool
metadata: {name: infra}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
  configuration: {name: new}
---
kind: MachineConfigPool
metadata: {name: legacy}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/legacy: ""}}
  configuration: {name: new}
  osImageStream: {name: rhel-9}
---
kind: Node # want: block CPUTooOld "needs x86-64-v3"
metadata:
  name: infra-0
  labels: {node-role.kubernetes.io/infra: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: infra-0}
host:
  format: 1
  cpuLevel: 2
  cpuLacks: [avx2]
  ostree: {}
  config: {name: old}
  directories: {/: {whole: true}}
---
kind: Node
metadata:
  name: legacy-0
  labels: {node-role.kubernetes.io/legacy: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: legacy-0}
host:
  format: 1
  cpuLevel: 2
  cpuLacks: [avx2]
  ostree: {}
  config: {name: old}
  directories: {/: {whole: true}}
