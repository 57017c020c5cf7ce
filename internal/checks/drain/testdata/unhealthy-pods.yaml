kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: ReplicaSet
metadata: {namespace: shop, name: all-crash}
spec: {replicas: 2, template: {metadata: {labels: {app: all-crash}}}}
---
kind: Pod # want: block PodsUnhealthy "CrashLoopBackOff.*AlwaysAllow"
metadata: {namespace: shop, name: all-crash-0, labels: {app: all-crash}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: all-crash}]}
spec: {nodeName: worker-1}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: Pod
metadata: {namespace: shop, name: all-crash-1, labels: {app: all-crash}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: all-crash}]}
spec: {nodeName: worker-2}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: all-crash}
spec: {minAvailable: 1, selector: {matchLabels: {app: all-crash}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: always-allow}
spec: {replicas: 2, template: {metadata: {labels: {app: always-allow}}}}
---
kind: Pod
metadata: {namespace: shop, name: always-allow-0, labels: {app: always-allow}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: always-allow}]}
spec: {nodeName: worker-1}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: Pod
metadata: {namespace: shop, name: always-allow-1, labels: {app: always-allow}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: always-allow}]}
spec: {nodeName: worker-2}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: always-allow}
spec: {minAvailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: always-allow}}}
---
# The default, spelt out, has the same cure.
kind: ReplicaSet
metadata: {namespace: shop, name: if-healthy}
spec: {replicas: 2, template: {metadata: {labels: {app: if-healthy}}}}
---
kind: Pod # want: block PodsUnhealthy "AlwaysAllow"
metadata: {namespace: shop, name: if-healthy-0, labels: {app: if-healthy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: if-healthy}]}
spec: {nodeName: worker-1}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: Pod
metadata: {namespace: shop, name: if-healthy-1, labels: {app: if-healthy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: if-healthy}]}
spec: {nodeName: worker-2}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: if-healthy}
spec: {minAvailable: 1, unhealthyPodEvictionPolicy: IfHealthyBudget, selector: {matchLabels: {app: if-healthy}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: last-crashes}
spec: {replicas: 3, template: {metadata: {labels: {app: last-crashes}}}}
---
kind: Pod # want: block PodsUnhealthy "last-crashes-2"
metadata: {namespace: shop, name: last-crashes-0, labels: {app: last-crashes}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: last-crashes}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: last-crashes-1, labels: {app: last-crashes}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: last-crashes}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: shop, name: last-crashes-2, labels: {app: last-crashes}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: last-crashes}]}
spec: {nodeName: worker-2}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: last-crashes}
spec: {minAvailable: 2, selector: {matchLabels: {app: last-crashes}}}
---
# The crashing pod leaves first, and its replacement may be well.
kind: ReplicaSet
metadata: {namespace: shop, name: first-crashes}
spec: {replicas: 3, template: {metadata: {labels: {app: first-crashes}}}}
---
kind: Pod
metadata: {namespace: shop, name: first-crashes-0, labels: {app: first-crashes}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: first-crashes}]}
spec: {nodeName: worker-0}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: Pod # want: warn PodsUnhealthy "may stall"
metadata: {namespace: shop, name: first-crashes-1, labels: {app: first-crashes}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: first-crashes}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: shop, name: first-crashes-2, labels: {app: first-crashes}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: first-crashes}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: first-crashes}
spec: {minAvailable: 2, selector: {matchLabels: {app: first-crashes}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: enough-left}
spec: {replicas: 3, template: {metadata: {labels: {app: enough-left}}}}
---
kind: Pod
metadata: {namespace: shop, name: enough-left-0, labels: {app: enough-left}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: enough-left}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: enough-left-1, labels: {app: enough-left}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: enough-left}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: shop, name: enough-left-2, labels: {app: enough-left}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: enough-left}]}
spec: {nodeName: worker-2}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: enough-left}
spec: {minAvailable: 1, selector: {matchLabels: {app: enough-left}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: no-budget}
spec: {replicas: 1, template: {metadata: {labels: {app: no-budget}}}}
---
kind: Pod
metadata: {namespace: shop, name: no-budget-0, labels: {app: no-budget}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: no-budget}]}
spec: {nodeName: worker-0}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
# With one pod wanted and none needed, the API still refuses an unready pod: the budget has nothing to spend.
kind: ReplicaSet
metadata: {namespace: shop, name: lone-crash}
spec: {replicas: 1, template: {metadata: {labels: {app: lone-crash}}}}
---
kind: Pod # want: block PodsUnhealthy "AlwaysAllow"
metadata: {namespace: shop, name: lone-crash-0, labels: {app: lone-crash}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: lone-crash}]}
spec: {nodeName: worker-0}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: lone-crash}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: lone-crash}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: just-started}
spec: {replicas: 2, template: {metadata: {labels: {app: just-started}}}}
---
kind: Pod # want: warn BudgetBrieflyShut "may have to wait"
metadata: {namespace: shop, name: just-started-0, labels: {app: just-started}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: just-started}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: just-started-1, labels: {app: just-started}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: just-started}]}
spec: {nodeName: worker-1}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 30s ago}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: just-started}
spec: {minAvailable: 1, selector: {matchLabels: {app: just-started}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: never-placed}
spec: {replicas: 2, template: {metadata: {labels: {app: never-placed}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: never-placed}}}]}}}}}
---
kind: Pod # want: block ReplacementUnschedulable
metadata: {namespace: shop, name: never-placed-0, labels: {app: never-placed}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: never-placed}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: never-placed}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: never-placed-1, labels: {app: never-placed}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: never-placed}]}
spec: {nodeSelector: {kubernetes.io/hostname: worker-0}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: never-placed}}}]}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: never-placed}
spec: {minAvailable: 1, selector: {matchLabels: {app: never-placed}}}
