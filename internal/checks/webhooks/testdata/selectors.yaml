# Each webhook is dead. Only some match a pod that moves.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
---
kind: Pod
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: agent, name: agent-1, labels: {app: agent}, ownerReferences: [{kind: DaemonSet, name: agent}]}
spec: {nodeName: worker-0}
---
kind: Namespace
metadata: {name: shop, labels: {mesh: "on"}}
---
kind: ValidatingWebhookConfiguration
metadata: {name: its-namespace} # want: block NoBackend "pods in shop cannot"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  namespaceSelector: {matchLabels: {mesh: "on"}}
---
kind: ValidatingWebhookConfiguration
metadata: {name: other-namespace} # want: warn NoBackend "nothing that this rollout moves"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  namespaceSelector: {matchLabels: {mesh: "off"}}
---
kind: ValidatingWebhookConfiguration
metadata: {name: its-label} # want: block NoBackend
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  objectSelector: {matchLabels: {app: web}}
---
kind: ValidatingWebhookConfiguration
metadata: {name: daemon-only} # want: warn NoBackend
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  objectSelector: {matchLabels: {app: agent}}
---
kind: ValidatingWebhookConfiguration
metadata: {name: evictions-have-no-labels} # want: warn NoBackend
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods/eviction]}]
  objectSelector: {matchLabels: {app: web}}
---
kind: ValidatingWebhookConfiguration
metadata: {name: condition-holds} # want: block NoBackend
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  matchConditions: [{name: c, expression: "!('system:nodes' in request.userInfo.groups)"}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: condition-fails} # want: warn NoBackend "nothing that"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  matchConditions: [{name: c, expression: "object.metadata.namespace != 'shop'"}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: condition-undecided} # want: warn NoBackend "may not be created"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  matchConditions: [{name: c, expression: "has(object.spec.hostPID)"}]
