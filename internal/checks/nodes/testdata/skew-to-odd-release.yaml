# run: pre --to 4.21.0
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.20.4}}
---
kind: MachineConfigPool
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: MachineConfigPool
# want: block KubeletSkew "1.32 on worker-0 and worker-1 is 2 minor.*supports 1.*paused.:false"
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-old}
  paused: true
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
status:
  nodeInfo: {kubeletVersion: v1.33.3+abc}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
status:
  nodeInfo: {kubeletVersion: v1.32.3+abc}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}}
status:
  nodeInfo: {kubeletVersion: v1.32.3+abc}
