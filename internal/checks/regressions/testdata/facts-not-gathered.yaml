# run: post
# baseline: before/facts.yaml
# missing: nodefacts
# status: unknown
kind: Node
metadata: {name: same}
---
kind: Node
metadata: {name: lost}
---
kind: Node
metadata: {name: changed}
