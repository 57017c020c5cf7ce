# A DaemonSet's pod that is not yet bound needs a place, unlike its bound twin.
kind: Node
metadata: {name: worker-0}
status: {allocatable: {cpu: 4}}
---
kind: Node
metadata: {name: worker-1}
status: {allocatable: {cpu: 4}}
---
kind: DaemonSet
metadata: {namespace: shop, name: agent}
---
kind: Pod
metadata: {namespace: shop, name: agent-0, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: agent-1, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [worker-1]}]}]}
