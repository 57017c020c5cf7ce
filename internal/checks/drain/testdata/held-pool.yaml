# run: pre --to 4.21.6 --hold-workers
kind: MachineConfigPool
metadata: {name: master}
spec: {nodeSelector: {matchLabels: {role: master}}}
---
kind: Node
metadata: {name: master-0, labels: {role: master}}
---
kind: MachineConfigPool # want: warn HeldPoolStalls "worker-0 would stall: budget shop/db"
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {role: worker}}}
---
kind: Node
metadata: {name: worker-0, labels: {role: worker}}
---
kind: Pod
metadata: {namespace: shop, name: db, labels: {app: db}}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: db}
spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}
