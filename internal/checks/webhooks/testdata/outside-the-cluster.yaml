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
spec: {ports: [{port: 443}]}
---
kind: EndpointSlice
metadata: {namespace: policy, name: policy-1, labels: {kubernetes.io/service-name: policy}}
endpoints: [{addresses: [192.0.2.1]}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: policy}
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
---
kind: Service
metadata: {namespace: policy, name: alias}
spec: {type: ExternalName, externalName: policy.example.com}
---
kind: ValidatingWebhookConfiguration
metadata: {name: alias}
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: alias}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
