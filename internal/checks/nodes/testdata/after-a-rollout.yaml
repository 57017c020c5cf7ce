# run: post --pool worker
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: MachineConfigPool
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: Node
# want: block NotReady
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 10s ago}]
---
kind: Node
# want: warn NotReady
metadata: {name: joining, creationTimestamp: 20s ago, labels: {node-role.kubernetes.io/worker: ""}}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 20s ago}]
---
kind: Node
# want: warn NotReady
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 2h ago}]
