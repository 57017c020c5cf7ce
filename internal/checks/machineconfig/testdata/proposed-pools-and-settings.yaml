# What MCO's controllers would make of pools and of the cluster's settings.
kind: Node
metadata:
  name: worker-0
  labels: {role: worker}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {role: worker}}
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
kind: MachineConfigPool
metadata: {name: gpu}
spec:
  nodeSelector: {matchLabels: {role: worker}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: gpu}} # want: block BreaksNodes "role worker"
  maxUnavailable: two # want: block ObjectRefused "neither a number nor a percentage"
---
# proposed
kind: MachineConfig
metadata: {name: 50-gpu, labels: {machineconfiguration.openshift.io/role: gpu}}
spec: {kernelArguments: [nosmt]}
---
# proposed
kind: Proxy
metadata: {name: site} # want: warn NoEffect "named cluster"
---
# proposed
kind: FeatureGate
metadata: {name: cluster}
spec: {featureSet: TechPreviewNoUpgrade} # want: warn SideEffect "cannot be taken back"
