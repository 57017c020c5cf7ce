# run: post --underway
# The replacement waits for a node that is on its way back.
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}, configuration: {name: new}}
status: {configuration: {name: old}}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: new, machineconfiguration.openshift.io/state: Working}}
spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}, {key: node.kubernetes.io/unreachable, effect: NoSchedule}]}
status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: 7m ago}]}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old, machineconfiguration.openshift.io/state: Done}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: one-per-node}
spec: {replicas: 2, template: {metadata: {labels: {app: one-per-node}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: one-per-node}}}]}}}}}
---
kind: Pod
metadata: {namespace: shop, name: one-per-node-0, labels: {app: one-per-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: one-per-node}], creationTimestamp: 9m ago}
spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: one-per-node}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: one-per-node-1, labels: {app: one-per-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: one-per-node}]}
spec: {nodeName: worker-1, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: one-per-node}}}]}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: one-per-node}
spec: {minAvailable: 1, selector: {matchLabels: {app: one-per-node}}}
