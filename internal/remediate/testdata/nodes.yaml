kind: Node
metadata: {name: impaired}
spec:
  taints:
  - {key: dedicated, value: gpu, effect: NoSchedule}
  - {key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}
  - {key: node.kubernetes.io/out-of-service, value: nodeshutdown, effect: NoExecute}
  - {key: node.kubernetes.io/disk-pressure, effect: NoSchedule}
  - {key: ebs.csi.aws.com/agent-not-ready, effect: NoExecute}
  - {key: example.com/bad-disk, effect: NoSchedule}
---
kind: VolumeAttachment
metadata: {name: attached}
spec: {nodeName: impaired}
status: {attached: true}
---
kind: VolumeAttachment
metadata: {name: just-asked, creationTimestamp: 5s ago}
spec: {nodeName: impaired}
---
kind: Node
metadata: {name: attaching}
spec: {taints: [{key: NodeWithImpairedVolumes, effect: NoSchedule}]}
---
kind: VolumeAttachment
metadata: {name: stuck, creationTimestamp: 40m ago}
spec: {nodeName: attaching}
---
kind: Node
metadata: {name: in-tree}
spec: {taints: [{key: NodeWithImpairedVolumes, effect: NoSchedule}]}
---
kind: Pod
metadata: {namespace: shop, name: db-0}
spec: {nodeName: in-tree, volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
status: {phase: Pending}
---
kind: Event
metadata: {namespace: shop, name: db-0.1}
involvedObject: {kind: Pod, name: db-0, uid: uid-db-0}
type: Warning
reason: FailedAttachVolume
---
kind: Node
metadata: {name: silent}
spec:
  taints: [{key: NodeWithImpairedVolumes, effect: NoSchedule}, {key: node.kubernetes.io/out-of-service, effect: NoExecute}]
status: {conditions: [{type: Ready, status: Unknown}]}
---
kind: Node
metadata: {name: no-network}
spec: {taints: [{key: NodeWithImpairedVolumes, effect: NoSchedule}]}
status: {conditions: [{type: Ready, status: "False", message: "NetworkReady=false reason:NetworkPluginNotReady"}]}
---
kind: Node
metadata: {name: fenced}
spec:
  unschedulable: true
  taints: [{key: node.kubernetes.io/out-of-service, effect: NoExecute}, {key: medik8s.io/remediation, effect: NoExecute}]
---
kind: Node
metadata:
  name: forgotten
  annotations:
    machineconfiguration.openshift.io/desiredDrain: uncordon-a
    machineconfiguration.openshift.io/lastAppliedDrain: uncordon-a
spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}
---
kind: Node
metadata:
  name: updating
  annotations: {machineconfiguration.openshift.io/currentConfig: a, machineconfiguration.openshift.io/desiredConfig: b}
spec: {unschedulable: true}
---
kind: Node
metadata:
  name: degraded
  annotations:
    machineconfiguration.openshift.io/state: Degraded
    machineconfiguration.openshift.io/desiredDrain: drain-b
    machineconfiguration.openshift.io/lastAppliedDrain: drain-b
spec: {unschedulable: true}
---
kind: Node
metadata: {name: leaving}
spec: {unschedulable: true}
---
kind: Machine
metadata: {namespace: openshift-machine-api, name: leaving-x, deletionTimestamp: 5m ago}
status: {nodeRef: {name: leaving}}
