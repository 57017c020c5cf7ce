# status: skip
kind: Node
metadata: {name: worker-0}
