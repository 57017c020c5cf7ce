kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.12.9}}
---
kind: MachineConfigPool
# want: warn Paused "CA rotation"
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: rendered-old}
  paused: true
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata:
  name: master-0
  labels: {node-role.kubernetes.io/master: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
