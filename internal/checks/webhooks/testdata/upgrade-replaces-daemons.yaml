# run: pre --to 4.21.6
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
---
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: Pod
metadata: {namespace: openshift-dns, name: dns-1, labels: {app: dns}, ownerReferences: [{kind: DaemonSet, name: dns}]}
spec: {nodeName: worker-0}
---
kind: ValidatingWebhookConfiguration
metadata: {name: policy} # want: block NoBackend "openshift-dns"
webhooks:
- name: check.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  objectSelector: {matchLabels: {app: dns}}
