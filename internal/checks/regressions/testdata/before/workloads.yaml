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
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: "", logs: "yes"}}
---
kind: Node
metadata: {name: infra-0, labels: {node-role.kubernetes.io/infra: ""}}
---
kind: Deployment
metadata: {namespace: shop, name: web}
spec: {replicas: 3}
status: {readyReplicas: 3}
---
kind: StatefulSet
metadata: {namespace: shop, name: db}
spec: {replicas: 2}
status: {readyReplicas: 2}
---
kind: DeploymentConfig
metadata: {namespace: shop, name: legacy}
spec: {replicas: 1}
status: {readyReplicas: 1}
---
kind: Deployment
metadata: {namespace: shop, name: broken}
spec: {replicas: 2}
status: {readyReplicas: 0}
---
kind: Deployment
metadata: {namespace: shop, name: limping}
spec: {replicas: 2}
status: {readyReplicas: 1}
---
kind: Deployment
metadata: {namespace: shop, name: scaled-down}
spec: {replicas: 5}
status: {readyReplicas: 5}
---
kind: Deployment
metadata: {namespace: shop, name: scaled-up}
spec: {replicas: 2}
status: {readyReplicas: 2}
---
kind: StatefulSet
metadata: {namespace: shop, name: untouched}
spec: {replicas: 1}
status: {readyReplicas: 1}
---
kind: Deployment
metadata: {namespace: shop, name: deleted}
spec: {replicas: 1}
status: {readyReplicas: 1}
---
kind: Deployment
metadata: {namespace: openshift-old, name: dropped}
spec: {replicas: 1}
status: {readyReplicas: 1}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web-1, ownerReferences: [{kind: Deployment, name: web}]}
spec: {replicas: 3}
status: {readyReplicas: 3}
---
kind: DaemonSet
metadata: {namespace: shop, name: agent}
spec:
  template:
    spec:
      hostNetwork: true
status: {numberReady: 2, desiredNumberScheduled: 2}
---
kind: DaemonSet
metadata: {namespace: shop, name: shipper}
spec:
  template:
    spec:
      nodeSelector: {logs: "yes"}
status: {numberReady: 1, desiredNumberScheduled: 1}
