# run: post
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
status: {replicas: 0}
---
kind: ValidatingWebhookConfiguration
metadata: {name: policy} # want: block NoBackend "pods in shop"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  objectSelector: {matchLabels: {app: web}}
