kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: MachineConfigPool
metadata: {name: infra}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata: {name: vanished, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata:
  name: scaled-away
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machine.openshift.io/machine: openshift-machine-api/gone
---
kind: Node
metadata: {name: was-dead, labels: {node-role.kubernetes.io/worker: ""}}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 2h ago}]
---
kind: Node
metadata: {name: replaced, labels: {node-role.kubernetes.io/infra: ""}}
---
kind: Node
metadata: {name: fell, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: still-dead, labels: {node-role.kubernetes.io/worker: ""}}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 2h ago}]
---
kind: Node
metadata: {name: labels, labels: {node-role.kubernetes.io/worker: "", team: a, beta.kubernetes.io/os: linux, kernel: "5.14"}}
---
kind: Node
metadata: {name: moved, labels: {node-role.kubernetes.io/worker: "", rack: r1, zone: a}}
---
kind: Node
metadata: {name: taints, labels: {node-role.kubernetes.io/worker: ""}}
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
---
kind: Node
metadata: {name: devices, labels: {node-role.kubernetes.io/worker: ""}}
status:
  allocatable: {nvidia.com/gpu: 2, hugepages-1Gi: 8Gi, attachable-volumes-aws-ebs: 25}
---
kind: Node
metadata: {name: memory, labels: {node-role.kubernetes.io/worker: ""}}
