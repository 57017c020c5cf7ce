# run: post --pool worker
# baseline: before/workloads.yaml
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
# want: block LabelLost "logs=yes, which DaemonSet shop/shipper selects"
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: infra-0, labels: {node-role.kubernetes.io/infra: ""}}
---
kind: Deployment
# want: block FewerReplicas "had 3 ready replicas and now has 2 of 3"
metadata: {namespace: shop, name: web}
spec: {replicas: 3}
status: {readyReplicas: 2}
---
kind: StatefulSet
# want: block FewerReplicas "db-1: container main: CrashLoopBackOff"
metadata: {namespace: shop, name: db}
spec: {replicas: 2}
status: {readyReplicas: 1}
---
kind: Pod
metadata: {namespace: shop, name: db-1, ownerReferences: [{kind: StatefulSet, name: db}]}
spec: {nodeName: worker-0}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1m ago}]
  containerStatuses: [{name: main, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}}]
---
kind: DeploymentConfig
# want: block FewerReplicas
metadata: {namespace: shop, name: legacy}
spec: {replicas: 1}
status: {readyReplicas: 0}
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
spec: {replicas: 2}
status: {readyReplicas: 2}
---
kind: Deployment
metadata: {namespace: shop, name: scaled-up}
spec: {replicas: 9}
status: {readyReplicas: 2}
---
kind: StatefulSet
# want: warn FewerReplicas
metadata: {namespace: shop, name: untouched}
spec: {replicas: 1}
status: {readyReplicas: 0}
---
kind: Pod
metadata: {namespace: shop, name: untouched-0, ownerReferences: [{kind: StatefulSet, name: untouched}]}
spec: {nodeName: infra-0}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1m ago}]
---
kind: ReplicaSet
# want: warn WorkloadGone on Deployment shop/deleted
metadata: {namespace: shop, name: web-1, ownerReferences: [{kind: Deployment, name: web}]}
spec: {replicas: 3}
status: {readyReplicas: 0}
---
kind: DaemonSet
# want: block FewerReplicas
metadata: {namespace: shop, name: agent}
spec:
  template:
    spec:
      hostNetwork: true
status: {numberReady: 1, desiredNumberScheduled: 2}
---
kind: DaemonSet
# want: block FewerReplicas "selects fewer nodes"
metadata: {namespace: shop, name: shipper}
spec:
  template:
    spec:
      nodeSelector: {logs: "yes"}
status: {numberReady: 0, desiredNumberScheduled: 0}
