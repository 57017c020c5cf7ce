# missing: pods
# status: unknown
kind: DaemonSet
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node}
spec:
  template:
    spec:
      hostNetwork: true
      nodeSelector: {kubernetes.io/os: linux}
      tolerations: [{operator: Exists}]
---
kind: Node
metadata: {name: worker-0}
