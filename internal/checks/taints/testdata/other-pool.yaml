# run: pre --pool worker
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
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
# want: warn ImpairedVolumes
metadata: {name: infra-0, labels: {node-role.kubernetes.io/worker: "", node-role.kubernetes.io/infra: ""}}
spec: {taints: [{key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}]}
