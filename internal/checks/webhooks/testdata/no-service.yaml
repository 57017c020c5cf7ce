# A webhook left behind by an uninstall, on each request that a drain needs.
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
metadata: {name: evict} # want: block NoBackend "does not exist, so pods in shop cannot be evicted"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods/eviction]}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: bind} # want: block NoBackend "cannot be scheduled"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods/binding]}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: delete} # want: block NoBackend "cannot be deleted"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [DELETE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: cordon} # want: block NoBackend "worker-0 cannot be cordoned"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [UPDATE], apiGroups: [""], apiVersions: [v1], resources: [nodes]}]
---
kind: MutatingWebhookConfiguration
metadata: {name: everything} # want: block NoBackend
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: ["*"], apiGroups: ["*"], apiVersions: [v1], resources: ["*"]}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: subresources} # want: block NoBackend
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: ["pods/*"]}]
