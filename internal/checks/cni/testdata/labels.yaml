# Variants of a network divide the nodes, and one that is switched off counts for nothing.
kind: DaemonSet
metadata: {namespace: calico-system, name: calico-node}
spec:
  template:
    spec:
      hostNetwork: true
      nodeSelector: {net: calico}
---
kind: DaemonSet
metadata: {namespace: kube-system, name: kube-flannel-ds-arm64}
spec:
  template:
    spec:
      hostNetwork: true
      nodeSelector: {kubernetes.io/arch: arm64}
---
kind: DaemonSet
metadata: {namespace: kube-system, name: aws-node}
spec:
  template:
    spec:
      hostNetwork: true
      nodeSelector: {disabled: "true"}
---
kind: Node
metadata: {name: calico, labels: {net: calico}}
---
kind: Pod
metadata: {namespace: calico-system, name: calico-node-calico, ownerReferences: [{kind: DaemonSet, name: calico-node}]}
spec: {nodeName: calico}
---
kind: Node
metadata: {name: arm, labels: {kubernetes.io/arch: arm64}}
---
kind: Pod
metadata: {namespace: kube-system, name: kube-flannel-ds-arm64-arm, ownerReferences: [{kind: DaemonSet, name: kube-flannel-ds-arm64}]}
spec: {nodeName: arm}
---
kind: Node
# want: block PodCannotReturn "lacks the label net=calico.*oc label node unlabelled net=calico"
metadata: {name: unlabelled}
---
kind: Pod
metadata: {namespace: calico-system, name: calico-node-unlabelled, ownerReferences: [{kind: DaemonSet, name: calico-node}]}
spec: {nodeName: unlabelled}
---
kind: Node
metadata: {name: virtual, labels: {type: virtual-kubelet}}
