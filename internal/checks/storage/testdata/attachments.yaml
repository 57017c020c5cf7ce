kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata:
  name: rebooting
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 9m ago}]
---
kind: VolumeAttachment
metadata: {name: fine}
spec: {nodeName: worker-0, source: {persistentVolumeName: pv-fine}}
status: {attached: true}
---
kind: VolumeAttachment
metadata: {name: fresh, creationTimestamp: 20s ago}
spec: {nodeName: worker-0, source: {persistentVolumeName: pv-fresh}}
status: {attached: false}
---
kind: VolumeAttachment
metadata: {name: waiting}
spec: {nodeName: rebooting, source: {persistentVolumeName: pv-waiting}}
status: {attached: false}
---
kind: VolumeAttachment
metadata: {name: leaving, deletionTimestamp: 20s ago}
spec: {nodeName: worker-0, source: {persistentVolumeName: pv-leaving}}
status: {attached: true}
---
kind: VolumeAttachment
# want: warn AttachStuck "pv-stuck of claim shop/data.*VolumeInUse"
metadata: {name: stuck}
spec: {nodeName: worker-0, source: {persistentVolumeName: pv-stuck}}
status: {attached: false, attachError: {message: VolumeInUse}}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data}
spec: {volumeName: pv-stuck}
status: {phase: Bound}
---
kind: Pod
metadata: {namespace: shop, name: uses-data}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
status: {phase: Pending}
---
kind: VolumeAttachment
# want: warn DetachStuck "timed out"
metadata: {name: held, deletionTimestamp: 2h ago}
spec: {nodeName: worker-0, source: {persistentVolumeName: pv-held}}
status: {attached: true, detachError: {message: timed out}}
