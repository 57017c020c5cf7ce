# run: post
# baseline: before/registries.yaml
kind: Node
# want: block RegistryLost "a and b could pull from q.example/os with rpm-ostree"
metadata: {name: a}
---
kind: NodeFacts
metadata: {name: a}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: q.example/os, fault: proxy}]
---
kind: Node
metadata: {name: b}
---
kind: NodeFacts
metadata: {name: b}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: q.example/os, fault: proxy}]
---
kind: Node
metadata: {name: pruned}
---
kind: NodeFacts
metadata: {name: pruned}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: q.example/os, fault: notFound}]
---
kind: Node
metadata: {name: sound}
---
kind: NodeFacts
metadata: {name: sound}
images:
  pulls:
  - image: q.example/os:2
    os: true
---
kind: Node
metadata: {name: never}
---
kind: NodeFacts
metadata: {name: never}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: q.example/os, fault: dns}]
