# run: pre --to 4.22.0 --held worker
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5}}
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-old}
  paused: true
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
status:
  nodeInfo: {kubeletVersion: v1.33.3+abc}
