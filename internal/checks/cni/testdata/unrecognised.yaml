# missing: nodefacts
# Recognising no CNI DaemonSet never blocks.
kind: DaemonSet
metadata: {namespace: net, name: agent}
spec:
  template:
    spec:
      hostNetwork: true
---
kind: Node
metadata: {name: worker-0}
