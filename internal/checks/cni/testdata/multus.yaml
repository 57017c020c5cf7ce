# On OpenShift a node needs Multus as well as the network.
kind: DaemonSet
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node}
spec:
  template:
    spec:
      hostNetwork: true
      nodeSelector: {kubernetes.io/os: linux}
      tolerations: [{operator: Exists}]
---
kind: DaemonSet
metadata: {namespace: openshift-multus, name: multus}
spec:
  template:
    spec:
      hostNetwork: true
      tolerations: [{operator: Exists}]
---
kind: Node
# want: block PodMissing "multus"
metadata: {name: worker-0}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-worker-0, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: worker-0}
