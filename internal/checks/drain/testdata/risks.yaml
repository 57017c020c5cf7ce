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
metadata: {namespace: shop, name: finalizer}
spec: {replicas: 2, template: {metadata: {labels: {app: finalizer}}}}
---
kind: Pod # want: warn UnknownFinalizer "example.com/backup"
metadata: {namespace: shop, name: finalizer-0, labels: {app: finalizer}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: finalizer}], finalizers: [example.com/backup]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: finalizer-1, labels: {app: finalizer}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: finalizer}], finalizers: [example.com/backup]}
spec: {nodeName: worker-1}
---
kind: Job
metadata: {namespace: shop, name: batch}
spec: {template: {metadata: {labels: {app: batch}}}}
---
kind: Pod
metadata: {namespace: shop, name: batch-0, labels: {app: batch}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: batch}], finalizers: [batch.kubernetes.io/job-tracking]}
spec: {nodeName: worker-0}
---
kind: DaemonSet
metadata: {namespace: shop, name: agent}
spec: {template: {metadata: {labels: {app: agent}}}}
---
kind: Pod
metadata: {namespace: shop, name: agent-0, labels: {app: agent}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}], finalizers: [example.com/backup]}
spec: {nodeName: worker-0}
---
kind: ReplicaSet
metadata: {namespace: shop, name: slow}
spec: {replicas: 1, template: {metadata: {labels: {app: slow}}, spec: {terminationGracePeriodSeconds: 7200}}}
---
kind: Pod # want: warn LongGracePeriod "120m"
metadata: {namespace: shop, name: slow-0, labels: {app: slow}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: slow}]}
spec: {nodeName: worker-1, terminationGracePeriodSeconds: 7200}
---
kind: ReplicaSet
metadata: {namespace: shop, name: database}
spec: {replicas: 1, template: {metadata: {labels: {app: database}}, spec: {terminationGracePeriodSeconds: 1800}}}
---
kind: Pod
metadata: {namespace: shop, name: database-0, labels: {app: database}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: database}]}
spec: {nodeName: worker-1, terminationGracePeriodSeconds: 1800}
---
kind: ReplicaSet
metadata: {namespace: openshift-ingress, name: router}
spec: {replicas: 1, template: {metadata: {labels: {app: router}}, spec: {terminationGracePeriodSeconds: 3600}}}
---
kind: Pod
metadata: {namespace: openshift-ingress, name: router-0, labels: {app: router}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: router}]}
spec: {nodeName: worker-1, terminationGracePeriodSeconds: 3600}
---
kind: ReplicaSet
metadata: {namespace: shop, name: other-scheduler}
spec: {replicas: 2, template: {metadata: {labels: {app: other-scheduler}}, spec: {schedulerName: volcano}}}
---
kind: Pod
metadata: {namespace: shop, name: other-scheduler-0, labels: {app: other-scheduler}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: other-scheduler}]}
spec: {nodeName: worker-0, schedulerName: volcano}
---
kind: Pod # want: warn NotModelled "volcano"
metadata: {namespace: shop, name: other-scheduler-1, labels: {app: other-scheduler}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: other-scheduler}]}
spec: {nodeName: worker-1, schedulerName: volcano}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: other-scheduler}
spec: {minAvailable: 1, selector: {matchLabels: {app: other-scheduler}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: claims}
spec: {replicas: 2, template: {metadata: {labels: {app: claims}}, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]}}}
---
kind: Pod
metadata: {namespace: shop, name: claims-0, labels: {app: claims}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: claims}]}
spec: {nodeName: worker-0, resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]}
---
kind: Pod # want: warn NotModelled "claims"
metadata: {namespace: shop, name: claims-1, labels: {app: claims}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: claims}]}
spec: {nodeName: worker-1, resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: claims}
spec: {minAvailable: 1, selector: {matchLabels: {app: claims}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: needs-no-replacement}
spec: {replicas: 1, template: {metadata: {labels: {app: needs-no-replacement}}, spec: {schedulerName: volcano}}}
---
kind: Pod # want: info NotModelled "volcano"
metadata: {namespace: shop, name: needs-no-replacement-0, labels: {app: needs-no-replacement}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: needs-no-replacement}]}
spec: {nodeName: worker-0, schedulerName: volcano}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: needs-no-replacement}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: needs-no-replacement}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: unbudgeted}
spec: {replicas: 1, template: {metadata: {labels: {app: unbudgeted}}, spec: {schedulerName: volcano}}}
---
kind: Pod
metadata: {namespace: shop, name: unbudgeted-0, labels: {app: unbudgeted}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: unbudgeted}]}
spec: {nodeName: worker-0, schedulerName: volcano}
