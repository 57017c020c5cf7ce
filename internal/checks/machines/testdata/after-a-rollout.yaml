# run: post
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
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Machine
metadata: {namespace: openshift-machine-api, name: w, labels: {role: worker}}
status: {phase: Running, nodeRef: {name: worker-0}}
---
kind: Machine
metadata: {namespace: openshift-machine-api, name: m, labels: {role: master}}
status: {phase: Running, nodeRef: {name: master-0}}
---
kind: MachineHealthCheck
metadata: {namespace: openshift-machine-api, name: hasty}
spec:
  selector: {matchLabels: {role: worker}}
  unhealthyConditions: [{type: Ready, status: "Unknown", timeout: 60s}]
