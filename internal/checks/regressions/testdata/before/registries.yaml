# Every node can pull its OS image.
kind: Node
metadata: {name: a}
---
kind: NodeFacts
metadata: {name: a}
images:
  pulls:
  - image: q.example/os:1
    os: true
---
kind: Node
metadata: {name: b}
---
kind: NodeFacts
metadata: {name: b}
images:
  pulls:
  - image: q.example/os:1
    os: true
---
kind: Node
metadata: {name: pruned}
---
kind: NodeFacts
metadata: {name: pruned}
images:
  pulls:
  - image: q.example/os:1
    os: true
---
kind: Node
metadata: {name: sound}
---
kind: NodeFacts
metadata: {name: sound}
images:
  pulls:
  - image: q.example/os:1
    os: true
---
kind: Node
metadata: {name: never}
---
kind: NodeFacts
metadata: {name: never}
images:
  pulls:
  - image: q.example/os:1
    os: true
    failures: [{repository: q.example/os, fault: dns}]
