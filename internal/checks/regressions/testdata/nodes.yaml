# run: post
# baseline: before/nodes.yaml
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
kind: Machine
# want: block NodeGone on Node vanished
# want: warn NodeGone "scaled away" on Node scaled-away
# want: warn NodeGone "a new node" on Node replaced
metadata: {namespace: openshift-machine-api, name: other}
status: {phase: Running}
---
kind: Node
metadata: {name: replacement, labels: {node-role.kubernetes.io/infra: ""}}
---
kind: Node
# want: block NodeDown
metadata: {name: fell, labels: {node-role.kubernetes.io/worker: ""}}
spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 10s ago}]
---
kind: Node
metadata: {name: still-dead, labels: {node-role.kubernetes.io/worker: ""}}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 2h ago}]
---
kind: Node
# want: warn LabelLost "label team=a\n"
metadata: {name: labels, labels: {node-role.kubernetes.io/worker: "", kernel: "6.12"}}
---
kind: Node
# want: block LabelLost "label rack=r1, which Pod shop/pinned"
metadata: {name: moved, labels: {node-role.kubernetes.io/worker: "", rack: r2, zone: b}}
---
kind: Pod
metadata: {namespace: shop, name: pinned}
spec: {nodeName: moved, nodeSelector: {rack: r1}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a, b]}]}]}}}}
---
kind: Node
# want: block TaintGained "NodeWithImpairedVolumes"
# want: block TaintGained "dedicated-"
metadata: {name: taints, labels: {node-role.kubernetes.io/worker: ""}}
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}, {key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}, {key: dedicated, effect: NoSchedule}]}
---
kind: Node
# want: block ResourceLost "offered 2 of nvidia.com/gpu and now offers 0"
# want: block ResourceLost "hugepages-1Gi"
metadata: {name: devices, labels: {node-role.kubernetes.io/worker: ""}}
status:
  allocatable: {nvidia.com/gpu: 0, memory: 31Gi}
---
kind: Node
# want: warn ResourceLost
metadata: {name: memory, labels: {node-role.kubernetes.io/worker: ""}}
status:
  allocatable: {memory: 16Gi}
