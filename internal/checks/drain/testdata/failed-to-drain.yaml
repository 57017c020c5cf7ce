# run: post
# MCO keeps trying, so the user needs to know what holds this node.
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}, configuration: {name: new}}
status: {configuration: {name: old}}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old, machineconfiguration.openshift.io/state: Done}}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: new, machineconfiguration.openshift.io/state: Degraded, machineconfiguration.openshift.io/desiredDrain: drain-new, machineconfiguration.openshift.io/lastAppliedDrain: uncordon-old, machineconfiguration.openshift.io/reason: failed to drain node after 1 hour}}
spec: {unschedulable: true}
---
kind: ReplicaSet
metadata: {namespace: shop, name: single}
spec: {replicas: 1, template: {metadata: {labels: {app: single}}}}
---
kind: Pod # want: block BudgetExhausted "^worker-1 \(1st"
metadata: {namespace: shop, name: single-0, labels: {app: single}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: single}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: single}
spec: {minAvailable: 1, selector: {matchLabels: {app: single}}}
