# Only the images of pods that will move, and that the node's own pull secret serves, are asked for.
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}, configuration: {name: same}}
---
kind: MachineConfig
metadata: {name: same}
spec: {osImageURL: a.example/os}
---
kind: Node
metadata:
  name: worker
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: same, machineconfiguration.openshift.io/desiredConfig: same}
---
kind: NodeFacts
metadata: {name: worker}
images:
  verified: true
  pulls: [{image: a.example/os, os: true}]
  survey:
    pods: [a.example/limited, a.example/web]
    failed: [{image: a.example/limited, failures: [{repository: a.example/limited, fault: unknown}]}]
---
kind: Pod
metadata: {namespace: shop, name: web, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: a}]}
spec: {nodeName: worker, containers: [{name: c0, image: "a.example/web"}, {name: c1, image: "a.example/limited"}]}
---
kind: Pod
metadata: {namespace: shop, name: daemon, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: a}]}
spec: {nodeName: worker, containers: [{name: c0, image: "a.example/daemon"}]}
---
kind: Pod
metadata: {namespace: shop, name: private, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: a}]}
spec: {nodeName: worker, imagePullSecrets: [{name: own}], containers: [{name: c0, image: "a.example/private"}]}
---
kind: Pod
metadata: {namespace: shop, name: other-logins, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: a}]}
spec: {nodeName: worker, containers: [{name: c0, image: "image-registry.openshift-image-registry.svc:5000/shop/web"}, {name: c1, image: "1.dkr.ecr.eu-west-1.amazonaws.com/web"}, {name: c2, image: "a.example/openshift-release-dev/content"}]}
