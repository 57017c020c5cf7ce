# missing: events
# status: unknown
kind: Node
metadata: {name: worker-0}
