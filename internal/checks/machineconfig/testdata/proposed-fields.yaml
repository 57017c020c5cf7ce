# Keys that are misspelt or have the wrong type.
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
# proposed
kind: MachineConfig
metadata: {name: 50-type, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  kernelArguments: quiet # want: block MalformedObject "spec.kernelArguments .* must be a list"
---
# proposed
kind: MachineConfig
metadata: {name: 50_Name, labels: {machineconfiguration.openshift.io/role: worker}} # want: block MalformedObject "lower-case"
spec:
  kernelArguments: [a]
---
# proposed
kind: MachineConfig
metadata: {name: 51-key, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  kernelArgument: [quiet] # want: warn Ignored "Write kernelArguments"
  config:
    ignition: {version: 3.4.0}
    storage:
      file: [{path: /etc/a}] # want: warn Ignored "^proposed-fields.yaml:\d+: spec.config.storage.file .*Write files"
