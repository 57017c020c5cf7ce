kind: Node
# want: warn Cordoned "for 3d.*oc adm uncordon forgotten"
metadata:
  name: forgotten
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: 72h ago}]}
---
kind: Node
metadata:
  name: draining
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
spec: {unschedulable: true}
---
kind: Node
metadata:
  name: drain-failed
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Degraded
spec: {unschedulable: true}
---
kind: Node
metadata:
  name: being-uncordoned
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-new
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/desiredDrain: uncordon-rendered-new
    machineconfiguration.openshift.io/lastAppliedDrain: drain-rendered-new
spec: {unschedulable: true}
---
kind: Node
metadata: {name: scaling-down}
spec: {unschedulable: true, taints: [{key: ToBeDeletedByClusterAutoscaler, value: "1780315140", effect: NoSchedule}]}
