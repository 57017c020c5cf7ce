# run: pre --to 4.21.6 --window 80m
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: MachineConfigPool
metadata: {name: master}
spec: {nodeSelector: {matchLabels: {role: master}}}
---
kind: MachineConfigPool # want: block WindowExceeded "(?s)about 85m, which is 5m more than the window of 80m.*--hold-workers"
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {role: worker}}}
---
kind: Node
metadata: {name: master-0, labels: {role: master}}
---
kind: Node
metadata: {name: master-1, labels: {role: master}}
---
kind: Node
metadata: {name: master-2, labels: {role: master}}
---
kind: Node
metadata: {name: worker-0, labels: {role: worker}}
---
kind: Node
metadata: {name: worker-1, labels: {role: worker}}
