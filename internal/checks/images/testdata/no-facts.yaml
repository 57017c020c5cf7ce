# missing: nodefacts
# status: skip
kind: Node
metadata: {name: worker}
