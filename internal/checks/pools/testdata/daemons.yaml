kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-old}
  maxUnavailable: 5
status:
  configuration: {name: rendered-old}
---
kind: DaemonSet
metadata: {namespace: openshift-machine-config-operator, name: machine-config-daemon}
spec:
  template:
    spec:
      hostNetwork: true
---
kind: Node
metadata:
  name: healthy
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: Pod
metadata: {namespace: openshift-machine-config-operator, name: machine-config-daemon-healthy, ownerReferences: [{kind: DaemonSet, name: machine-config-daemon}]}
spec: {nodeName: healthy}
---
kind: Node
# want: block NoDaemon "has no machine-config-daemon"
metadata:
  name: absent
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: Node
# want: block NoDaemon
metadata:
  name: targeted
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Done
---
kind: Node
# want: block NoDaemon "CrashLoopBackOff"
metadata:
  name: crashing
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: Pod
metadata: {namespace: openshift-machine-config-operator, name: machine-config-daemon-crashing, ownerReferences: [{kind: DaemonSet, name: machine-config-daemon}]}
spec: {nodeName: crashing}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1m ago}]
  containerStatuses: [{name: main, restartCount: 12, state: {waiting: {reason: CrashLoopBackOff}}}]
---
kind: Node
metadata:
  name: restarting
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
---
kind: Pod
metadata: {namespace: openshift-machine-config-operator, name: machine-config-daemon-restarting, ownerReferences: [{kind: DaemonSet, name: machine-config-daemon}]}
spec: {nodeName: restarting}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 10s ago}]
---
kind: Node
metadata:
  name: rebooting
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 9m ago}]
---
kind: Pod
metadata: {namespace: openshift-machine-config-operator, name: machine-config-daemon-rebooting, ownerReferences: [{kind: DaemonSet, name: machine-config-daemon}]}
spec: {nodeName: rebooting}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 9m ago}]
