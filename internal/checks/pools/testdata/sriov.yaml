kind: MachineConfigPool
# want: block NoCapacity "sriovnetworknodestates --all-namespaces$"
# want: warn Paused "SR-IOV operator paused it"
metadata: {name: worker, annotations: {sriovnetwork.openshift.io/state: Paused}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: old}
  paused: true
status:
  configuration: {name: old}
---
kind: Node
metadata:
  name: w-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    sriovnetwork.openshift.io/state: Draining
spec: {unschedulable: true}
