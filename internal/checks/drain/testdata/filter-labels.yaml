kind: Node
metadata: {name: worker-0, labels: {disk: ssd, rack: "1"}}
---
kind: Node
metadata: {name: worker-1, labels: {disk: hdd, rack: "2"}}
---
kind: Node
metadata: {name: worker-2, labels: {disk: hdd, rack: "3"}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: one-node}
spec: {replicas: 2, template: {metadata: {labels: {app: one-node}}, spec: {nodeSelector: {disk: ssd}}}}
---
kind: Pod
metadata: {namespace: shop, name: one-node-0, labels: {app: one-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: one-node}]}
spec: {nodeName: worker-0, nodeSelector: {disk: ssd}}
---
kind: Pod # want: block ReplacementUnschedulable "^worker-0 \(1st of 3\) will stall: budget shop/one-node needs 1 of 2 pods ready, and the replacement fits nowhere: 2 nodes"
metadata: {namespace: shop, name: one-node-1, labels: {app: one-node}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: one-node}]}
spec: {nodeName: worker-0, nodeSelector: {disk: ssd}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: one-node}
spec: {minAvailable: 1, selector: {matchLabels: {app: one-node}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: two-nodes}
spec: {replicas: 2, template: {metadata: {labels: {app: two-nodes}}, spec: {nodeSelector: {disk: hdd}}}}
---
kind: Pod
metadata: {namespace: shop, name: two-nodes-0, labels: {app: two-nodes}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: two-nodes}]}
spec: {nodeName: worker-1, nodeSelector: {disk: hdd}}
---
kind: Pod
metadata: {namespace: shop, name: two-nodes-1, labels: {app: two-nodes}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: two-nodes}]}
spec: {nodeName: worker-1, nodeSelector: {disk: hdd}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: two-nodes}
spec: {minAvailable: 1, selector: {matchLabels: {app: two-nodes}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: label-removed}
spec: {replicas: 3, template: {metadata: {labels: {app: label-removed}}, spec: {nodeSelector: {tier: gone}}}}
---
kind: Pod
metadata: {namespace: shop, name: label-removed-0, labels: {app: label-removed}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: label-removed}]}
spec: {nodeName: worker-0, nodeSelector: {tier: gone}}
---
kind: Pod # want: block ReplacementUnschedulable "^worker-1 .*tier=gone"
metadata: {namespace: shop, name: label-removed-1, labels: {app: label-removed}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: label-removed}]}
spec: {nodeName: worker-1, nodeSelector: {tier: gone}}
---
kind: Pod
metadata: {namespace: shop, name: label-removed-2, labels: {app: label-removed}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: label-removed}]}
spec: {nodeName: worker-2, nodeSelector: {tier: gone}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: label-removed}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: label-removed}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: not-in}
spec: {replicas: 2, template: {metadata: {labels: {app: not-in}}, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: NotIn, values: [hdd]}]}]}}}}}}
---
kind: Pod
metadata: {namespace: shop, name: not-in-0, labels: {app: not-in}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: not-in}]}
spec: {nodeName: worker-0, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: NotIn, values: [hdd]}]}]}}}}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: shop, name: not-in-1, labels: {app: not-in}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: not-in}]}
spec: {nodeName: worker-0, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: NotIn, values: [hdd]}]}]}}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: not-in}
spec: {minAvailable: 1, selector: {matchLabels: {app: not-in}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: greater}
spec: {replicas: 2, template: {metadata: {labels: {app: greater}}, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: Gt, values: ["2"]}]}]}}}}}}
---
kind: Pod
metadata: {namespace: shop, name: greater-0, labels: {app: greater}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: greater}]}
spec: {nodeName: worker-2, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: Gt, values: ["2"]}]}]}}}}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: shop, name: greater-1, labels: {app: greater}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: greater}]}
spec: {nodeName: worker-2, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: Gt, values: ["2"]}]}]}}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: greater}
spec: {minAvailable: 1, selector: {matchLabels: {app: greater}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: either-term}
spec: {replicas: 2, template: {metadata: {labels: {app: either-term}}, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: In, values: [ssd]}]}, {matchExpressions: [{key: rack, operator: In, values: ["3"]}]}]}}}}}}
---
kind: Pod
metadata: {namespace: shop, name: either-term-0, labels: {app: either-term}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: either-term}]}
spec: {nodeName: worker-0, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: In, values: [ssd]}]}, {matchExpressions: [{key: rack, operator: In, values: ["3"]}]}]}}}}
---
kind: Pod
metadata: {namespace: shop, name: either-term-1, labels: {app: either-term}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: either-term}]}
spec: {nodeName: worker-0, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: In, values: [ssd]}]}, {matchExpressions: [{key: rack, operator: In, values: ["3"]}]}]}}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: either-term}
spec: {minAvailable: 1, selector: {matchLabels: {app: either-term}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: only-preferred}
spec: {replicas: 2, template: {metadata: {labels: {app: only-preferred}}, spec: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}}]}}}}}
---
kind: Pod
metadata: {namespace: shop, name: only-preferred-0, labels: {app: only-preferred}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: only-preferred}]}
spec: {nodeName: worker-0, affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: only-preferred-1, labels: {app: only-preferred}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: only-preferred}]}
spec: {nodeName: worker-0, affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}}]}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: only-preferred}
spec: {minAvailable: 1, selector: {matchLabels: {app: only-preferred}}}
---
# Nothing waits for its replacement.
kind: ReplicaSet
metadata: {namespace: shop, name: pinned-alone}
spec: {replicas: 1, template: {metadata: {labels: {app: pinned-alone}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}}}}
---
kind: Pod
metadata: {namespace: shop, name: pinned-alone-0, labels: {app: pinned-alone}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned-alone}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: pinned-alone}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: pinned-alone}}}
