# The Service is fine, on another port.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
---
kind: Service
metadata: {namespace: policy, name: policy}
spec: {selector: {app: policy}, ports: [{port: 443}]}
---
kind: Pod
metadata: {namespace: policy, name: policy-1, labels: {app: policy}, ownerReferences: [{kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-0}
---
kind: ValidatingWebhookConfiguration
metadata: {name: policy} # want: block NoBackend "no port 8443"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy, port: 8443}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
