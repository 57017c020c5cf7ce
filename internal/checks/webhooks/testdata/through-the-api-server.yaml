# The webhook is an aggregated API.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
---
kind: APIService
metadata: {name: v1.admission.example.com}
spec: {service: {namespace: policy, name: api}}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 2h ago}
---
kind: ValidatingWebhookConfiguration
metadata: {name: policy} # want: block NoBackend "Service policy/api does not exist"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: default, name: kubernetes, path: /apis/admission.example.com/v1/reviews}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
