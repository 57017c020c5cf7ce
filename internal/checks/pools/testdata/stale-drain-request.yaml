kind: MachineConfigPool
# want: block NoCapacity "desiredDrain=uncordon-old$"
metadata: {name: a}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/a: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: Node
# want: block StaleDrainRequest "still drain-gone.*desiredDrain=uncordon-old$"
metadata:
  name: a-0
  labels: {node-role.kubernetes.io/a: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/desiredDrain: drain-gone
    machineconfiguration.openshift.io/lastAppliedDrain: drain-gone
spec: {unschedulable: true}
---
kind: MachineConfigPool
metadata: {name: b}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/b: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: Node
# want: block StaleDrainRequest "desiredDrain=uncordon-old .*lastAppliedDrain=drain-gone$"
metadata:
  name: b-0
  labels: {node-role.kubernetes.io/b: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/desiredDrain: drain-gone
    machineconfiguration.openshift.io/lastAppliedDrain: uncordon-old
---
# The next request will replace one that was carried out and then undone by hand.
kind: MachineConfigPool
metadata: {name: c}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/c: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: Node
metadata:
  name: c-0
  labels: {node-role.kubernetes.io/c: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/desiredDrain: drain-gone
    machineconfiguration.openshift.io/lastAppliedDrain: drain-gone
---
kind: MachineConfigPool
metadata: {name: d}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/d: ""}}
  configuration: {name: new}
status:
  configuration: {name: old}
---
kind: Node
metadata:
  name: d-0
  labels: {node-role.kubernetes.io/d: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: new
    machineconfiguration.openshift.io/state: Working
    machineconfiguration.openshift.io/desiredDrain: drain-new
    machineconfiguration.openshift.io/lastAppliedDrain: drain-new
spec: {unschedulable: true}
