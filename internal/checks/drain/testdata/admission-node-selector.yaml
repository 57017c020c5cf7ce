kind: Node
metadata: {name: worker-0, labels: {tier: web}}
---
kind: Node
metadata: {name: worker-1, labels: {tier: web}}
---
kind: Node
metadata: {name: worker-2, labels: {tier: web}}
---
kind: Scheduler
metadata: {name: cluster}
spec: {defaultNodeSelector: region=east}
---
kind: Namespace
metadata: {name: plain}
---
kind: ReplicaSet
metadata: {namespace: plain, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: plain, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod # want: block ReplacementUnschedulable "(?s)gets the cluster.s default node selector region=east.*oc annotate namespace plain openshift.io/node-selector= --overwrite"
metadata: {namespace: plain, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: plain, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: Namespace
metadata: {name: opted-out, annotations: {openshift.io/node-selector: ""}}
---
kind: ReplicaSet
metadata: {namespace: opted-out, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: opted-out, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: opted-out, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: opted-out, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: Namespace
metadata: {name: conflict, annotations: {openshift.io/node-selector: "tier=db"}}
---
kind: ReplicaSet
metadata: {namespace: conflict, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {nodeSelector: {tier: web}, containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: conflict, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, nodeSelector: {tier: web}, containers: [{name: app}]}
---
kind: Pod # want: block ReplacementRefused "tier=web, which conflicts with the node selector tier=db of Namespace conflict"
metadata: {namespace: conflict, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, nodeSelector: {tier: web}, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: conflict, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: Namespace
metadata: {name: moved, annotations: {openshift.io/node-selector: "tier=web"}}
---
# The running pods have the project's earlier selector.
kind: ReplicaSet
metadata: {namespace: moved, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: moved, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, nodeSelector: {tier: old, rack: gone}, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: moved, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, nodeSelector: {tier: old, rack: gone}, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: moved, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: Namespace
metadata: {name: lifted, annotations: {openshift.io/node-selector: ""}}
---
# The running pods have a selector that the project has since dropped.
kind: ReplicaSet
metadata: {namespace: lifted, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: lifted, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, nodeSelector: {tier: old, rack: gone}, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: lifted, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, nodeSelector: {tier: old, rack: gone}, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: lifted, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
