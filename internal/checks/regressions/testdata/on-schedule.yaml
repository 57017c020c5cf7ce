# run: pre --underway
# baseline: before/rolling.yaml
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-new}
status:
  configuration: {name: rendered-old}
---
kind: MachineConfigPool
metadata:
  name: master
  annotations:
    flightgate/gate: closed
    flightgate/gate-detail: '{"v":1,"paused":true}'
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: rendered-new}
  paused: true
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}, {key: node.kubernetes.io/unreachable, effect: NoSchedule}]}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 8m ago}]
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}}
spec: {taints: [{key: UpdateInProgress, effect: PreferNoSchedule}]}
---
kind: StatefulSet
metadata: {namespace: shop, name: moved}
spec: {replicas: 2}
status: {readyReplicas: 1}
---
kind: Pod
metadata: {namespace: shop, name: moved-1, ownerReferences: [{kind: StatefulSet, name: moved}]}
---
kind: DaemonSet
metadata: {namespace: shop, name: agent}
spec:
  template:
    spec:
      hostNetwork: true
status: {numberReady: 1, desiredNumberScheduled: 2}
---
kind: Pod
metadata: {namespace: shop, name: agent-worker-0, ownerReferences: [{kind: DaemonSet, name: agent}]}
spec: {nodeName: worker-0}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 8m ago}]
---
kind: StatefulSet
# want: block FewerReplicas
metadata: {namespace: shop, name: harmed}
spec: {replicas: 2}
status: {readyReplicas: 1}
---
kind: Pod
metadata: {namespace: shop, name: harmed-1, ownerReferences: [{kind: StatefulSet, name: harmed}]}
spec: {nodeName: worker-1}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 20m ago}]
---
kind: ClusterOperator
metadata: {name: dns}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 9h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 3m ago}
---
kind: ClusterOperator
metadata: {name: machine-config}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 9h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 1h ago, reason: RequiredPoolsFailed}
