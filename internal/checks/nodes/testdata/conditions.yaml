kind: Node
metadata: {name: healthy}
status:
  conditions: [{type: DiskPressure, status: "False", lastTransitionTime: 9h ago}]
---
kind: Node
# want: block NotReady "for 120m: PLEG"
metadata: {name: down}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago, message: "PLEG is not healthy"}]
---
kind: Node
# want: block NotReady "ssh core@silent"
metadata: {name: silent}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 2h ago}, {type: DiskPressure, status: "Unknown", lastTransitionTime: 2h ago}]
---
kind: Node
# want: warn NotReady
metadata: {name: blip}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 40s ago}]
---
kind: Node
# want: block NotReady "not come back from its update"
metadata:
  name: overdue
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
spec: {unschedulable: true}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 50m ago}]
---
kind: Node
metadata:
  name: rebooting
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
spec: {unschedulable: true}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 10m ago}]
---
kind: Node
# want: block DiskPressure
metadata: {name: disk}
status:
  conditions: [{type: DiskPressure, status: "True", lastTransitionTime: 1h ago}]
---
kind: Node
# want: block NetworkUnavailable
metadata: {name: network}
status:
  conditions: [{type: NetworkUnavailable, status: "True", lastTransitionTime: 1h ago}]
---
kind: Node
# want: warn MemoryPressure
metadata: {name: memory}
status:
  conditions: [{type: MemoryPressure, status: "True", lastTransitionTime: 1h ago}]
---
kind: Node
# want: warn PIDPressure
metadata: {name: pids}
status:
  conditions: [{type: PIDPressure, status: "True", lastTransitionTime: 1h ago}]
