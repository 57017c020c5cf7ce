# The Service selects no pod.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
---
kind: Service
metadata: {namespace: policy, name: policy}
spec: {selector: {app: policy}, ports: [{port: 443}]}
---
kind: ValidatingWebhookConfiguration
metadata: {name: policy} # want: block NoBackend "Service policy/policy has no endpoints, so pods cannot be created.*# If .*oc delete validatingwebhookconfiguration policy"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
