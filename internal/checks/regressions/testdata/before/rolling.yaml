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
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
status:
  allocatable: {nvidia.com/gpu: 2}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: StatefulSet
metadata: {namespace: shop, name: moved}
spec: {replicas: 2}
status: {readyReplicas: 2}
---
kind: StatefulSet
metadata: {namespace: shop, name: harmed}
spec: {replicas: 2}
status: {readyReplicas: 2}
---
kind: DaemonSet
metadata: {namespace: shop, name: agent}
spec:
  template:
    spec:
      hostNetwork: true
status: {numberReady: 2, desiredNumberScheduled: 2}
---
kind: ClusterOperator
metadata: {name: dns}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 9h ago}
---
kind: ClusterOperator
metadata: {name: machine-config}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 9h ago}
