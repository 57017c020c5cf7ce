kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata:
  name: rebooted
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
---
kind: Pod
# want: warn PlatformCrashLoop "40 times.*--previous"
metadata: {namespace: openshift-dns, name: dns}
spec: {nodeName: worker-0}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1m ago}]
  containerStatuses: [{name: main, restartCount: 40, state: {waiting: {reason: CrashLoopBackOff}}}]
---
kind: Pod
metadata: {namespace: openshift-dns, name: settling}
spec: {nodeName: worker-0}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1m ago}]
  containerStatuses: [{name: main, restartCount: 2, state: {waiting: {reason: CrashLoopBackOff}}}]
---
kind: Pod
metadata: {namespace: openshift-dns, name: updating}
spec: {nodeName: rebooted}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1m ago}]
  containerStatuses: [{name: main, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}}]
---
kind: Pod
metadata: {namespace: shop, name: web}
spec: {nodeName: worker-0}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1m ago}]
  containerStatuses: [{name: main, restartCount: 40, state: {waiting: {reason: CrashLoopBackOff}}}]
