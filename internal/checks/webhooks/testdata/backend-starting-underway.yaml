# run: pre --underway
# status: pass
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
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
metadata: {namespace: policy, name: policy-1, labels: {app: policy}, ownerReferences: [{kind: ReplicaSet, name: policy}], creationTimestamp: 20s ago}
spec: {nodeName: worker-0}
status: {conditions: [{type: Ready, status: "False"}]}
---
kind: ValidatingWebhookConfiguration
metadata: {name: policy}
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
