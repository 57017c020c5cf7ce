# One mirror set names a URL, and one contradicts a set that the cluster has.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: "", kubernetes.io/arch: amd64}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker]}]}
  configuration: {name: old}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
---
kind: ImageContentSourcePolicy
metadata: {name: old}
spec: {repositoryDigestMirrors: [{source: a.example/app, mirrors: [m.example/app]}]}
---
# proposed
kind: ImageDigestMirrorSet
metadata: {name: new}
spec:
  imageDigestMirrors:
  - source: a.example/app
    mirrors: [n.example/app]
    mirrorSourcePolicy: NeverContactSource # want: block MirrorSetRefused "ImageContentSourcePolicy old"
  - source: b.example/app:v1 # want: block MirrorSetRefused "no scheme, tag or digest"
    mirrors: [m.example:5000/app]
