kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
# Neither namespace is over it by itself.
kind: ClusterResourceQuota
metadata: {name: over}
spec: {selector: {annotations: {example.com/team: over}}, quota: {hard: {pods: "2"}}}
---
kind: Namespace
metadata: {name: shop, annotations: {example.com/team: over}}
---
kind: Namespace
metadata: {name: blog, annotations: {example.com/team: over}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod # want: block ReplacementRefused "(?s)ClusterResourceQuota over limits pods to 2.*oc patch clusterresourcequota over .*quota.:..hard.:..pods.:.4"
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: ReplicaSet
metadata: {namespace: blog, name: cms}
spec: {replicas: 2, template: {metadata: {labels: {app: cms}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: blog, name: cms-0, labels: {app: cms}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cms}]}
spec: {nodeName: worker-2, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: blog, name: cms-1, labels: {app: cms}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cms}]}
spec: {nodeName: worker-2, containers: [{name: app}]}
---
# An evicted pod frees what its replacement needs.
kind: ClusterResourceQuota
metadata: {name: full}
spec: {selector: {annotations: {example.com/team: full}}, quota: {hard: {pods: "2"}}}
---
kind: Namespace
metadata: {name: wiki, annotations: {example.com/team: full}}
---
kind: ReplicaSet
metadata: {namespace: wiki, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: wiki, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: wiki, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: wiki, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
