# status: unknown
kind: Node
metadata: {name: worker-0}
---
kind: NodeFacts
metadata: {name: worker-0}
unanswered: the probe pod was refused
