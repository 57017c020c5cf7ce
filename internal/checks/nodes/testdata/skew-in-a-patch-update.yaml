# run: pre --to 4.21.6
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5}}
---
kind: MachineConfigPool
# want: warn KubeletSkew
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
status:
  nodeInfo: {kubeletVersion: v1.32.3+abc}
