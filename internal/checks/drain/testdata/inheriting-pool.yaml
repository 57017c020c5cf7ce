# run: pre --pool worker
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {role: worker}}, machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}}
---
kind: MachineConfigPool # want: warn InheritingPoolStalls "infra-0 would stall: budget infra/db"
metadata: {name: infra}
spec:
  paused: false
  nodeSelector: {matchLabels: {role: infra}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, infra]}]}
---
kind: Node
metadata: {name: infra-0, labels: {role: infra}}
---
kind: Pod
metadata: {namespace: infra, name: db, labels: {app: db}}
spec: {nodeName: infra-0}
---
kind: PodDisruptionBudget
metadata: {namespace: infra, name: db}
spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}
---
kind: MachineConfigPool
metadata: {name: paused}
spec:
  paused: true
  nodeSelector: {matchLabels: {role: paused}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, paused]}]}
---
kind: Node
metadata: {name: paused-0, labels: {role: paused}}
---
kind: Pod
metadata: {namespace: paused, name: db, labels: {app: db}}
spec: {nodeName: paused-0}
---
kind: PodDisruptionBudget
metadata: {namespace: paused, name: db}
spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}
---
kind: MachineConfigPool
metadata: {name: apart}
spec:
  paused: false
  nodeSelector: {matchLabels: {role: apart}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [apart]}]}
---
kind: Node
metadata: {name: apart-0, labels: {role: apart}}
---
kind: Pod
metadata: {namespace: apart, name: db, labels: {app: db}}
spec: {nodeName: apart-0}
---
kind: PodDisruptionBudget
metadata: {namespace: apart, name: db}
spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}
---
kind: Node
metadata: {name: worker-0, labels: {role: worker}}
