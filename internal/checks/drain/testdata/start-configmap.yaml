kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
apiVersion: v1
kind: ConfigMap
metadata: {namespace: shop, name: kube-root-ca.crt}
---
apiVersion: v1
kind: ConfigMap
metadata: {namespace: shop, name: present}
---
kind: ReplicaSet
metadata: {namespace: shop, name: env}
spec: {replicas: 2, template: {metadata: {labels: {app: env}}, spec: {containers: [{name: app, envFrom: [{configMapRef: {name: settings}}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: env-0, labels: {app: env}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: env}]}
spec: {nodeName: worker-0, containers: [{name: app, envFrom: [{configMapRef: {name: settings}}]}]}
---
kind: Pod # want: block ReplacementCannotStart "ConfigMap shop/settings does not exist.*Restore[^|]*oc describe replicaset env -n shop$"
metadata: {namespace: shop, name: env-1, labels: {app: env}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: env}]}
spec: {nodeName: worker-1, containers: [{name: app, envFrom: [{configMapRef: {name: settings}}]}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: env}
spec: {minAvailable: 1, selector: {matchLabels: {app: env}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: key}
spec: {replicas: 2, template: {metadata: {labels: {app: key}}, spec: {initContainers: [{name: init, env: [{name: A, value: b}, {name: C, valueFrom: {configMapKeyRef: {name: keys, key: c}}}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: key-0, labels: {app: key}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: key}]}
spec: {nodeName: worker-0, initContainers: [{name: init, env: [{name: A, value: b}, {name: C, valueFrom: {configMapKeyRef: {name: keys, key: c}}}]}]}
---
kind: Pod # want: block ReplacementCannotStart "shop/keys"
metadata: {namespace: shop, name: key-1, labels: {app: key}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: key}]}
spec: {nodeName: worker-1, initContainers: [{name: init, env: [{name: A, value: b}, {name: C, valueFrom: {configMapKeyRef: {name: keys, key: c}}}]}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: key}
spec: {minAvailable: 1, selector: {matchLabels: {app: key}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: projected}
spec: {replicas: 2, template: {metadata: {labels: {app: projected}}, spec: {containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, projected: {sources: [{configMap: {name: files}}]}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: projected-0, labels: {app: projected}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: projected}]}
spec: {nodeName: worker-0, containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, projected: {sources: [{configMap: {name: files}}]}}]}
---
kind: Pod # want: block ReplacementCannotStart "shop/files"
metadata: {namespace: shop, name: projected-1, labels: {app: projected}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: projected}]}
spec: {nodeName: worker-1, containers: [{name: app, volumeMounts: [{name: files, mountPath: /files}]}], volumes: [{name: files, projected: {sources: [{configMap: {name: files}}]}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: projected}
spec: {minAvailable: 1, selector: {matchLabels: {app: projected}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: present}
spec: {replicas: 2, template: {metadata: {labels: {app: present}}, spec: {containers: [{name: app, envFrom: [{configMapRef: {name: present}}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: present-0, labels: {app: present}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: present}]}
spec: {nodeName: worker-0, containers: [{name: app, envFrom: [{configMapRef: {name: present}}]}]}
---
kind: Pod
metadata: {namespace: shop, name: present-1, labels: {app: present}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: present}]}
spec: {nodeName: worker-1, containers: [{name: app, envFrom: [{configMapRef: {name: present}}]}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: present}
spec: {minAvailable: 1, selector: {matchLabels: {app: present}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: optional}
spec: {replicas: 2, template: {metadata: {labels: {app: optional}}, spec: {containers: [{name: app, envFrom: [{configMapRef: {name: gone, optional: true}}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: optional-0, labels: {app: optional}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: optional}]}
spec: {nodeName: worker-0, containers: [{name: app, envFrom: [{configMapRef: {name: gone, optional: true}}]}]}
---
kind: Pod
metadata: {namespace: shop, name: optional-1, labels: {app: optional}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: optional}]}
spec: {nodeName: worker-1, containers: [{name: app, envFrom: [{configMapRef: {name: gone, optional: true}}]}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: optional}
spec: {minAvailable: 1, selector: {matchLabels: {app: optional}}}
---
# The kubelet sets up no volume that no container mounts.
kind: ReplicaSet
metadata: {namespace: shop, name: unmounted}
spec: {replicas: 2, template: {metadata: {labels: {app: unmounted}}, spec: {containers: [{name: app}], volumes: [{name: files, configMap: {name: gone}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: unmounted-0, labels: {app: unmounted}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: unmounted}]}
spec: {nodeName: worker-0, containers: [{name: app}], volumes: [{name: files, configMap: {name: gone}}]}
---
kind: Pod
metadata: {namespace: shop, name: unmounted-1, labels: {app: unmounted}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: unmounted}]}
spec: {nodeName: worker-1, containers: [{name: app}], volumes: [{name: files, configMap: {name: gone}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: unmounted}
spec: {minAvailable: 1, selector: {matchLabels: {app: unmounted}}}
---
# The template has another by now.
kind: ReplicaSet
metadata: {namespace: shop, name: moved-on}
spec: {replicas: 2, template: {metadata: {labels: {app: moved-on}}, spec: {containers: [{name: app, envFrom: [{configMapRef: {name: present}}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: moved-on-0, labels: {app: moved-on}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: moved-on}]}
spec: {nodeName: worker-0, containers: [{name: app, envFrom: [{configMapRef: {name: gone}}]}]}
---
kind: Pod
metadata: {namespace: shop, name: moved-on-1, labels: {app: moved-on}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: moved-on}]}
spec: {nodeName: worker-1, containers: [{name: app, envFrom: [{configMapRef: {name: gone}}]}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: moved-on}
spec: {minAvailable: 1, selector: {matchLabels: {app: moved-on}}}
---
# Without kube-root-ca.crt, the ConfigMaps of this namespace were not collected.
kind: ReplicaSet
metadata: {namespace: unlisted, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, envFrom: [{configMapRef: {name: settings}}]}]}}}
---
kind: Pod
metadata: {namespace: unlisted, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, envFrom: [{configMapRef: {name: settings}}]}]}
---
kind: Pod
metadata: {namespace: unlisted, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app, envFrom: [{configMapRef: {name: settings}}]}]}
---
kind: PodDisruptionBudget
metadata: {namespace: unlisted, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
