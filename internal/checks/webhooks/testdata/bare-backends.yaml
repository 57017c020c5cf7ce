# Nothing recreates them, however they are spread.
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
kind: Pod
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0}
---
kind: Service
metadata: {namespace: policy, name: policy}
spec: {selector: {app: policy}, ports: [{port: 443}]}
---
kind: Pod
metadata: {namespace: policy, name: policy-1, labels: {app: policy}}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: policy, name: policy-2, labels: {app: policy}}
spec: {nodeName: worker-1}
---
kind: ValidatingWebhookConfiguration
metadata: {name: policy} # want: block LosesAllBackends "bare pods"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
