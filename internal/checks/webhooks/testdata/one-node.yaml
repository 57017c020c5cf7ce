# Two replicas, side by side.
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
kind: ReplicaSet
metadata: {namespace: policy, name: policy}
spec: {replicas: 2, template: {metadata: {labels: {app: policy}}}}
---
kind: Service
metadata: {namespace: policy, name: policy}
spec: {selector: {app: policy}, ports: [{port: 443}]}
---
kind: Pod
metadata: {namespace: policy, name: policy-1, labels: {app: policy}, ownerReferences: [{kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: policy, name: policy-2, labels: {app: policy}, ownerReferences: [{kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-1}
---
kind: ValidatingWebhookConfiguration
metadata: {name: policy} # want: warn LosesAllBackends "worker-1.*until one is back pods in shop.*oc create poddisruptionbudget"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [policy]}]}
