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
metadata: {namespace: shop, name: single}
spec: {replicas: 1, template: {metadata: {labels: {app: single}}}}
---
kind: Pod # want: block BudgetExhausted "^worker-1 \(2nd of 3\) will stall: budget shop/single needs 1 of 1 pod ready.*oc scale replicaset single -n shop --replicas=2"
metadata: {namespace: shop, name: single-0, labels: {app: single}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: single}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: single}
spec: {minAvailable: 1, selector: {matchLabels: {app: single}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: none-down}
spec: {replicas: 3, template: {metadata: {labels: {app: none-down}}}}
---
kind: Pod # want: block BudgetExhausted "The same awaits worker-1 and worker-2.*"maxUnavailable":1"
metadata: {namespace: shop, name: none-down-0, labels: {app: none-down}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: none-down}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: none-down-1, labels: {app: none-down}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: none-down}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: shop, name: none-down-2, labels: {app: none-down}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: none-down}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: none-down}
spec: {maxUnavailable: 0, selector: {matchLabels: {app: none-down}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: zero-percent}
spec: {replicas: 2, template: {metadata: {labels: {app: zero-percent}}}}
---
kind: Pod # want: block BudgetExhausted ""maxUnavailable":1"
metadata: {namespace: shop, name: zero-percent-0, labels: {app: zero-percent}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: zero-percent}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: zero-percent-1, labels: {app: zero-percent}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: zero-percent}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: zero-percent}
spec: {maxUnavailable: 0%, selector: {matchLabels: {app: zero-percent}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: rounds-up}
spec: {replicas: 3, template: {metadata: {labels: {app: rounds-up}}}}
---
kind: Pod # want: block BudgetExhausted "needs 3 of 3.*"minAvailable":2"
metadata: {namespace: shop, name: rounds-up-0, labels: {app: rounds-up}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rounds-up}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: rounds-up-1, labels: {app: rounds-up}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rounds-up}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: shop, name: rounds-up-2, labels: {app: rounds-up}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rounds-up}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: rounds-up}
spec: {minAvailable: 80%, selector: {matchLabels: {app: rounds-up}}}
---
# The fix must free both pods, and not only lower the number by one.
kind: ReplicaSet
metadata: {namespace: shop, name: scaled-down}
spec: {replicas: 2, template: {metadata: {labels: {app: scaled-down}}}}
---
kind: Pod # want: block BudgetExhausted "--replicas=5"
metadata: {namespace: shop, name: scaled-down-0, labels: {app: scaled-down}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: scaled-down}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: scaled-down-1, labels: {app: scaled-down}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: scaled-down}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: scaled-down}
spec: {minAvailable: 4, selector: {matchLabels: {app: scaled-down}}}
---
# Its operator would scale it back, and owns the budget too.
kind: StatefulSet
metadata: {namespace: shop, name: operated, ownerReferences: [{apiVersion: example.com/v1, kind: Cache, name: operated}]}
spec: {replicas: 1, template: {metadata: {labels: {app: operated}}}}
---
kind: Pod # want: block BudgetExhausted "through Cache operated.*"minAvailable":0"
metadata: {namespace: shop, name: operated-0, labels: {app: operated}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: operated}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: operated, ownerReferences: [{apiVersion: example.com/v1, kind: Cache, name: operated}]}
spec: {minAvailable: 1, selector: {matchLabels: {app: operated}}}
---
# An empty selector takes the whole namespace.
kind: ReplicaSet
metadata: {namespace: whole, name: web}
spec: {replicas: 1, template: {metadata: {labels: {app: web}}}}
---
kind: Pod # want: block BudgetExhausted "whole/everything"
metadata: {namespace: whole, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: whole, name: everything}
spec: {maxUnavailable: 0, selector: {}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: twice}
spec: {replicas: 3, template: {metadata: {labels: {app: twice}}}}
---
kind: Pod # want: block BudgetsOverlap "twice.*twice-again"
metadata: {namespace: shop, name: twice-0, labels: {app: twice}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: twice}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: twice-1, labels: {app: twice}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: twice}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: shop, name: twice-2, labels: {app: twice}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: twice}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: twice}
spec: {minAvailable: 1, selector: {matchLabels: {app: twice}}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: twice-again}
spec: {maxUnavailable: 3, selector: {matchLabels: {app: twice}}}
---
kind: Pod # want: block BudgetUncountable ""maxUnavailable":null,"minAvailable":0"
metadata: {namespace: shop, name: bare-0, labels: {app: bare}}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: bare-1, labels: {app: bare}}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: bare}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: bare}}}
---
kind: Job
metadata: {namespace: shop, name: batch}
spec: {template: {metadata: {labels: {app: batch}}}}
---
kind: Pod # want: block BudgetUncountable ""minAvailable":1"
metadata: {namespace: shop, name: batch-0, labels: {app: batch}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: batch}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: batch-1, labels: {app: batch}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: batch}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: batch}
spec: {minAvailable: 50%, selector: {matchLabels: {app: batch}}}
