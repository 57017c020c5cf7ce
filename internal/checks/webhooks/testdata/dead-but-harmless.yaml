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
kind: ValidatingWebhookConfiguration
metadata: {name: open}
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  failurePolicy: Ignore
---
kind: ValidatingWebhookConfiguration
metadata: {name: by-url}
webhooks:
- name: check.example.com
  clientConfig: {url: "https://policy.example.com"}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: other-resource} # want: info NoBackend "no drain calls it"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [configmaps]}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: exec} # want: info NoBackend
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods/exec]}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: other-group} # want: info NoBackend
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [metrics.k8s.io], apiVersions: [v1], resources: [pods]}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: updates} # want: info NoBackend
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [UPDATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
