kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/control-plane: ""}}
status:
  nodeInfo: {kubeletVersion: v1.34.3+abc}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
status:
  nodeInfo: {kubeletVersion: v1.31.3+abc}
---
kind: Node
# want: warn KubeletSkew
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}}
status:
  nodeInfo: {kubeletVersion: v1.30.3+abc}
