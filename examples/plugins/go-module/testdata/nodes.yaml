kind: Node
metadata:
  name: worker-0
  annotations: {example.com/on-call: storage-team} # want: block TeamNotTold "storage-team must be told"
---
kind: Node
metadata: {name: worker-1}
