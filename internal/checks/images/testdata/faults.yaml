# A new OS image, and each way of not getting it.
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
  configuration: {name: new}
---
kind: MachineConfig
metadata: {name: old}
spec:
  osImageURL: q.example/os:1
  config:
    ignition: {version: 3.4.0}
---
kind: MachineConfig
metadata: {name: new}
spec:
  osImageURL: q.example/os:2
  config:
    ignition: {version: 3.4.0}
---
kind: Node
metadata:
  name: sound
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: sound}
images:
  pulls:
  - image: q.example/os:2
    os: true
---
kind: Node
# want: block NameUnresolved "rpm-ostree on dns-1 and dns-2 cannot pull q.example/os:2: mirror m.example/os: not in DNS"
metadata:
  name: dns-1
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: dns-1}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: m.example/os, mirror: true, fault: dns, detail: not in DNS}, {repository: q.example/os, fault: blocked}]
---
kind: Node
metadata:
  name: dns-2
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: dns-2}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: m.example/os, mirror: true, fault: dns, detail: not in DNS}, {repository: q.example/os, fault: blocked}]
---
kind: Node
# want: block TLSFailure "curl"
metadata:
  name: tls
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: tls}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: m.example/os, mirror: true, fault: tls}, {repository: q.example/os, fault: dns}]
---
kind: Node
# want: block Unauthorized
metadata:
  name: login
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: login}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: m.example/os, mirror: true, fault: unauthorized}, {repository: q.example/os, fault: blocked}]
---
kind: Node
# want: block Unreachable "rpm-ostreed"
metadata:
  name: down
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: down}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: q.example/os, fault: unreachable}]
---
kind: Node
# want: block ProxyRefuses
metadata:
  name: proxy
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: proxy}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: q.example/os, fault: proxy}]
---
kind: Node
# want: block BlobHostBlocked
metadata:
  name: cdn
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: cdn}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: q.example/os, fault: blobHost}]
---
kind: Node
# want: block RegistryBlocked
metadata:
  name: blocked
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: blocked}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: q.example/os, fault: blocked}]
---
kind: Node
# want: block NotFound
metadata:
  name: typo
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: typo}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: q.example/os, fault: notFound}]
---
kind: Node
# want: block NotMirrored
metadata:
  name: half
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: half}
images:
  pulls:
  - image: q.example/os:2
    os: true
    failures: [{repository: dead.example/os, mirror: true, fault: dns}, {repository: m.example/os, mirror: true, fault: notFound}, {repository: q.example/os, fault: unreachable}]
