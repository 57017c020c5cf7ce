# partial: services pods in shop
# status: unknown
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
---
kind: Pod
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0}
---
kind: ValidatingWebhookConfiguration
metadata: {name: policy}
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
