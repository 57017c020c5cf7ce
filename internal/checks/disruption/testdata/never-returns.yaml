kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: ReplicaSet # want: block NeverReturns "stays down.*tier=gone"
metadata: {namespace: shop, name: label-gone}
spec: {replicas: 1, template: {metadata: {labels: {app: label-gone}}, spec: {nodeSelector: {tier: gone}}}}
---
kind: Pod
metadata: {namespace: shop, name: label-gone-0, labels: {app: label-gone}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: label-gone}]}
spec: {nodeName: worker-0, nodeSelector: {tier: gone}}
---
kind: ResourceQuota
metadata: {namespace: lowered, name: quota}
spec: {hard: {pods: 2}}
status: {hard: {pods: 2}, used: {pods: 3}}
---
kind: ReplicaSet # want: warn NeverReturns "1 pod short.*quota"
metadata: {namespace: lowered, name: web}
spec: {replicas: 3, template: {metadata: {labels: {app: web}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}}}}
---
kind: Pod
metadata: {namespace: lowered, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}}
---
kind: Pod
metadata: {namespace: lowered, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}}
---
kind: Pod
metadata: {namespace: lowered, name: web-2, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-2, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}}
---
kind: ReplicaSet # want: block NeverReturns "deleted"
metadata: {namespace: openshift-logging, name: collector}
spec: {replicas: 1, template: {metadata: {labels: {app: collector}}, spec: {priorityClassName: deleted}}}
---
kind: Pod
metadata: {namespace: openshift-logging, name: collector-0, labels: {app: collector}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: collector}]}
spec: {nodeName: worker-0, priorityClassName: deleted}
---
kind: ReplicaSet
metadata: {namespace: shop, name: was-down}
spec: {replicas: 1, template: {metadata: {labels: {app: was-down}}, spec: {nodeSelector: {tier: gone}}}}
---
kind: Pod
metadata: {namespace: shop, name: was-down-0, labels: {app: was-down}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: was-down}]}
spec: {nodeName: worker-0, nodeSelector: {tier: gone}}
status: {conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}], containerStatuses: [{name: app, restartCount: 30, state: {waiting: {reason: CrashLoopBackOff}}}]}
