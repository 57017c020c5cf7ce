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
metadata: {namespace: shop, name: gone}
spec: {replicas: 2, template: {metadata: {labels: {app: gone}}, spec: {containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: tls}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: gone-0, labels: {app: gone}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: gone}]}
spec: {nodeName: worker-0, containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: tls}}]}
---
kind: Pod # want: block ReplacementCannotStart "secret .tls. not found, last seen 2m.*Restore Secret shop/tls"
metadata: {namespace: shop, name: gone-1, labels: {app: gone}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: gone}]}
spec: {nodeName: worker-1, containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: tls}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: gone}
spec: {minAvailable: 1, selector: {matchLabels: {app: gone}}}
---
kind: Event
metadata: {namespace: shop, name: gone-0}
involvedObject: {kind: Pod, namespace: shop, name: gone-0}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "files" : secret "tls" not found'
lastTimestamp: 2m ago
---
kind: ReplicaSet
metadata: {namespace: shop, name: key}
spec: {replicas: 2, template: {metadata: {labels: {app: key}}, spec: {containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: keys}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: key-0, labels: {app: key}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: key}]}
spec: {nodeName: worker-0, containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: keys}}]}
---
kind: Pod # want: block ReplacementCannotStart "non-existent secret key: ca.crt.*Put the key back"
metadata: {namespace: shop, name: key-1, labels: {app: key}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: key}]}
spec: {nodeName: worker-1, containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: keys}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: key}
spec: {minAvailable: 1, selector: {matchLabels: {app: key}}}
---
kind: Event
metadata: {namespace: shop, name: key-0}
involvedObject: {kind: Pod, namespace: shop, name: key-0}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "files" : references non-existent secret key: ca.crt'
lastTimestamp: 2m ago
---
# The kubelet has stopped saying so.
kind: ReplicaSet
metadata: {namespace: shop, name: restored}
spec: {replicas: 2, template: {metadata: {labels: {app: restored}}, spec: {containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: restored}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: restored-0, labels: {app: restored}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: restored}]}
spec: {nodeName: worker-0, containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: restored}}]}
---
kind: Pod
metadata: {namespace: shop, name: restored-1, labels: {app: restored}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: restored}]}
spec: {nodeName: worker-1, containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: restored}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: restored}
spec: {minAvailable: 1, selector: {matchLabels: {app: restored}}}
---
kind: Event
metadata: {namespace: shop, name: restored-0}
involvedObject: {kind: Pod, namespace: shop, name: restored-0}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "files" : secret "restored" not found'
lastTimestamp: 40m ago
---
# A pod has started since.
kind: ReplicaSet
metadata: {namespace: shop, name: late}
spec: {replicas: 2, template: {metadata: {labels: {app: late}}, spec: {containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: late}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: late-0, labels: {app: late}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: late}]}
spec: {nodeName: worker-0, containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: late}}]}
---
kind: Pod
metadata: {namespace: shop, name: late-1, creationTimestamp: 2m ago, labels: {app: late}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: late}]}
spec: {nodeName: worker-1, containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: late}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: late}
spec: {minAvailable: 1, selector: {matchLabels: {app: late}}}
---
kind: Event
metadata: {namespace: shop, name: late-0}
involvedObject: {kind: Pod, namespace: shop, name: late-0}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "files" : secret "late" not found'
lastTimestamp: 4m ago
---
kind: ReplicaSet
metadata: {namespace: shop, name: slow}
spec: {replicas: 2, template: {metadata: {labels: {app: slow}}, spec: {containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: slow}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: slow-0, labels: {app: slow}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: slow}]}
spec: {nodeName: worker-0, containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: slow}}]}
---
kind: Pod
metadata: {namespace: shop, name: slow-1, labels: {app: slow}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: slow}]}
spec: {nodeName: worker-1, containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, secret: {secretName: slow}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: slow}
spec: {minAvailable: 1, selector: {matchLabels: {app: slow}}}
---
kind: Event
metadata: {namespace: shop, name: slow-0}
involvedObject: {kind: Pod, namespace: shop, name: slow-0}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "files" : failed to sync secret cache: timed out waiting for the condition'
lastTimestamp: 2m ago
