# The cluster already has a conflict, which this rollout does not depend on.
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
kind: ImageDigestMirrorSet
metadata: {name: a}
spec: {imageDigestMirrors: [{source: a.example, mirrors: [m.example]}]}
---
kind: ImageTagMirrorSet
metadata: {name: b} # want: warn MirrorSetRefused "oc edit imagetagmirrorset b"
spec: {imageTagMirrors: [{source: a.example, mirrors: [m.example], mirrorSourcePolicy: NeverContactSource}]}
