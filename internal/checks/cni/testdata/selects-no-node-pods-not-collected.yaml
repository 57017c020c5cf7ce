# missing: pods
# status: unknown
# Only its pods could tell a DaemonSet that is switched off from one whose nodes have lost their label.
kind: DaemonSet
metadata: {namespace: kube-system, name: calico-node}
spec: {template: {spec: {hostNetwork: true, nodeSelector: {network: calico}}}}
---
kind: Node
metadata: {name: worker-0}
