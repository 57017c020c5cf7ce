# run: pre --to 4.21.6
# Two routes. The mirror of one lacks two images.
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5, image: "q.example/release@sha256:00"}
  availableUpdates: [{version: 4.21.6, image: "q.example/release@sha256:aa"}]
---
kind: ConfigMap
metadata: {namespace: openshift-config-managed, name: release-verification}
data:
  store-main: https://store.example
---
kind: Node
# want: block NotMirrored "app and master cannot pull 2 images, etcd .q.example/content@sha256:1. and pod "
metadata: {name: app}
---
kind: NodeFacts
metadata: {name: app}
images:
  route: one
  release: {image: "q.example/release@sha256:aa", version: 4.21.6, images: 190}
  pulls: [{name: pod, image: "q.example/content@sha256:2", failures: [{repository: m.example/content, mirror: true, fault: notFound}]}]
---
kind: Node
metadata:
  name: master
  labels: {node-role.kubernetes.io/master: ""}
---
kind: NodeFacts
metadata: {name: master}
images:
  route: one
  release: {image: "q.example/release@sha256:aa", version: 4.21.6, images: 190}
  survey:
    failed:
    - {name: etcd, image: "q.example/content@sha256:1", failures: [{repository: m.example/content, mirror: true, fault: notFound}]}
    - {name: pod, image: "q.example/content@sha256:2", failures: [{repository: m.example/content, mirror: true, fault: notFound}]}
---
kind: Node
metadata: {name: edge}
---
kind: NodeFacts
metadata: {name: edge}
images:
  route: two
  release: {image: "q.example/release@sha256:aa", version: 4.21.6, images: 190}
  survey: {}
