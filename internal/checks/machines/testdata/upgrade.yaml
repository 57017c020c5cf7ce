# run: pre --to 4.21.6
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
apiVersion: remediation.medik8s.io/v1alpha1
kind: NodeHealthCheck
# want: warn WouldRemediate
metadata: {name: hasty}
spec:
  selector: {matchExpressions: [{key: node-role.kubernetes.io/worker, operator: Exists}]}
  unhealthyConditions: [{type: Ready, status: "False", duration: 60s}]
