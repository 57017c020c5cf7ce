# run: pre --pool worker
kind: MachineConfigPool
# want: block PoolDegraded "RenderDegraded: 50-bad"
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-new}
  maxUnavailable: 5
status:
  configuration: {name: rendered-old}
  conditions: [{type: Degraded, status: "True", lastTransitionTime: 1h ago}, {type: NodeDegraded, status: "True", lastTransitionTime: 1h ago}, {type: RenderDegraded, status: "True", lastTransitionTime: 1h ago, message: "50-bad is not valid Ignition"}]
---
kind: Node
# want: block NodeDegraded "failed to drain.*machine-config-controller"
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Degraded
    machineconfiguration.openshift.io/reason: failed to drain node after 1 hour
---
kind: Node
# want: block NodeDegraded "Unreconcilable: ignition disks"
metadata:
  name: worker-1
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Unreconcilable
    machineconfiguration.openshift.io/reason: ignition disks section contains changes
---
kind: MachineConfigPool
# want: warn PoolDegraded "somebody"
metadata: {name: infra}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
  conditions: [{type: Degraded, status: "True", lastTransitionTime: 1h ago, message: "somebody is reporting"}]
