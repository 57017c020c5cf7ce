# run: pre --pool worker
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}}
---
kind: MachineConfigPool
metadata: {name: infra}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: infra-0, labels: {node-role.kubernetes.io/infra: ""}}
---
kind: Pod
metadata: {namespace: shop, name: bare}
spec: {nodeName: infra-0}
