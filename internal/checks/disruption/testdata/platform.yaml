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
metadata: {namespace: openshift-console, name: console-operator}
spec: {replicas: 1, template: {metadata: {labels: {app: console-operator}}, spec: {volumes: [{name: tmp, emptyDir: {}}]}}}
---
kind: Pod
metadata: {namespace: openshift-console, name: console-operator-0, labels: {app: console-operator}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: console-operator}]}
spec: {nodeName: worker-0, volumes: [{name: tmp, emptyDir: {}}]}
---
kind: Pod
metadata: {namespace: openshift-etcd, name: etcd-guard, labels: {app: guard}}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: openshift-kube-apiserver, name: installer-7}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: openshift-marketplace, name: catalog, ownerReferences: [{apiVersion: operators.coreos.com/v1alpha1, kind: CatalogSource, name: catalog, controller: false}]}
spec: {nodeName: worker-0}
---
kind: ReplicaSet
metadata: {namespace: flightgate, name: guard}
spec: {replicas: 1, template: {metadata: {labels: {app: guard, app.kubernetes.io/name: flightgate}}}}
---
kind: Pod
metadata: {namespace: flightgate, name: guard-0, labels: {app: guard, app.kubernetes.io/name: flightgate}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: guard}]}
spec: {nodeName: worker-0}
