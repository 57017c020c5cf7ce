kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: Pod
metadata: {namespace: db, name: three-1, labels: {cnpg.io/cluster: three, cnpg.io/instanceRole: primary}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: three}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: db, name: three-2, labels: {cnpg.io/cluster: three, cnpg.io/instanceRole: replica}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: three}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: db, name: three-3, labels: {cnpg.io/cluster: three, cnpg.io/instanceRole: replica}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: three}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: three-primary}
spec: {minAvailable: 1, selector: {matchLabels: {cnpg.io/cluster: three, cnpg.io/instanceRole: primary}}}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: three}
spec: {minAvailable: 1, selector: {matchLabels: {cnpg.io/cluster: three, cnpg.io/instanceRole: replica}}}
---
kind: Pod
metadata: {namespace: db, name: two-1, labels: {cnpg.io/cluster: two, cnpg.io/instanceRole: primary}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: two}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: db, name: two-2, labels: {cnpg.io/cluster: two, cnpg.io/instanceRole: replica}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: two}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: two-primary}
spec: {minAvailable: 1, selector: {matchLabels: {cnpg.io/cluster: two, cnpg.io/instanceRole: primary}}}
---
kind: Pod # want: block OperatorHolds "db/alone.*"instances":2"
metadata: {namespace: db, name: alone-1, labels: {cnpg.io/cluster: alone, cnpg.io/instanceRole: primary}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: alone}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: alone-primary}
spec: {minAvailable: 1, selector: {matchLabels: {cnpg.io/cluster: alone, cnpg.io/instanceRole: primary}}}
---
kind: Pod
metadata: {namespace: db, name: alone-with-no-budget-1, labels: {cnpg.io/cluster: alone-with-no-budget, cnpg.io/instanceRole: primary}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: alone-with-no-budget}]}
spec: {nodeName: worker-1}
---
kind: Pod # want: block OperatorHolds "standby-crashes-2"
metadata: {namespace: db, name: standby-crashes-1, labels: {cnpg.io/cluster: standby-crashes, cnpg.io/instanceRole: primary}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: standby-crashes}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: db, name: standby-crashes-2, labels: {cnpg.io/cluster: standby-crashes, cnpg.io/instanceRole: replica}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: standby-crashes}]}
spec: {nodeName: worker-1}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: standby-crashes-primary}
spec: {minAvailable: 1, selector: {matchLabels: {cnpg.io/cluster: standby-crashes, cnpg.io/instanceRole: primary}}}
---
# The standby moves first, and then takes over.
kind: Pod
metadata: {namespace: db, name: together-1, labels: {cnpg.io/cluster: together, cnpg.io/instanceRole: primary}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: together}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: db, name: together-2, labels: {cnpg.io/cluster: together, cnpg.io/instanceRole: replica}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: together}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: together-primary}
spec: {minAvailable: 1, selector: {matchLabels: {cnpg.io/cluster: together, cnpg.io/instanceRole: primary}}}
---
kind: Pod # want: block OperatorHolds
metadata: {namespace: db, name: pinned-together-1, labels: {cnpg.io/cluster: pinned-together, cnpg.io/instanceRole: primary}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: pinned-together}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: Pod
metadata: {namespace: db, name: pinned-together-2, labels: {cnpg.io/cluster: pinned-together, cnpg.io/instanceRole: replica}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: pinned-together}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: pinned-together-primary}
spec: {minAvailable: 1, selector: {matchLabels: {cnpg.io/cluster: pinned-together, cnpg.io/instanceRole: primary}}}
