# run: pre --to 4.22.1
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  availableUpdates: [{version: 4.22.1, image: "q.example/release@sha256:aa"}]
---
kind: Node
# want: block SigstoreSignatureMissing "app cannot pull etcd"
# want: block SigstoreSignatureInvalid "app cannot pull dns"
# want: block PolicyRejects "CRI-O on app cannot pull cli"
metadata: {name: app}
---
kind: NodeFacts
metadata: {name: app}
images:
  release: {image: "q.example/release@sha256:aa", version: 4.22.1, images: 190}
  survey:
    failed:
    - {name: etcd, image: "q.example/content@sha256:1", failures: [{repository: m.example/content, mirror: true, fault: unsigned}]}
    - {name: dns, image: "q.example/content@sha256:2", failures: [{repository: m.example/content, mirror: true, fault: badSignature}]}
    - {name: cli, image: "q.example/other@sha256:3", failures: [{repository: q.example/other, fault: rejected}]}
