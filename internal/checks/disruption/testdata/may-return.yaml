# The rehearsal finds no node for the replacement, but the autoscaler may add one.
kind: Node
metadata: {name: worker-0}
---
kind: Pod
metadata: {namespace: kube-system, name: autoscaler, labels: {app: cluster-autoscaler}}
spec: {nodeName: worker-0}
---
kind: ReplicaSet # want: warn NeverReturns "stays down.*But the cluster's autoscaler"
metadata: {namespace: shop, name: gpu}
spec: {replicas: 1, template: {metadata: {labels: {app: gpu}}, spec: {nodeSelector: {tier: gpu}}}}
---
kind: Pod
metadata: {namespace: shop, name: gpu-0, labels: {app: gpu}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: gpu}]}
spec: {nodeName: worker-0, nodeSelector: {tier: gpu}}
