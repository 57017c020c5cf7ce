# One replica is always up.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  creationTimestamp: 30h ago
---
kind: Node
metadata:
  name: worker-1
  labels: {node-role.kubernetes.io/worker: ""}
  creationTimestamp: 29h ago
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
---
kind: Service
metadata: {namespace: policy, name: policy}
spec: {selector: {app: policy}, ports: [{port: 443}]}
---
kind: Pod
metadata: {namespace: policy, name: policy-1, labels: {app: policy}, ownerReferences: [{kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: policy, name: policy-2, labels: {app: policy}, ownerReferences: [{kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-1}
---
kind: ValidatingWebhookConfiguration
metadata: {name: policy} # want: warn GuardsOwnPods
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
