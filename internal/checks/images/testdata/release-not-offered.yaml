# run: pre --to 4.21.9
# status: unknown
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5, image: "q.example/release@sha256:00"}
  availableUpdates: [{version: 4.21.6, image: "q.example/release@sha256:aa"}]
---
kind: Node
metadata: {name: worker}
---
kind: NodeFacts
metadata: {name: worker}
images:
  route: one
