kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5}}
---
kind: MachineConfigPool
# want: warn TooManyAtOnce
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: rendered-old}
  maxUnavailable: 3
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
metadata: {name: master-2, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
metadata: {name: master-3, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
# want: warn MemberDown
metadata: {name: master-4, labels: {node-role.kubernetes.io/master: ""}}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 2h ago}]
