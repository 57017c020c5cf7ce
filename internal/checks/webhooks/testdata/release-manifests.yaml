# run: pre --to 4.21.6
# The release's manifests show that a dead webhook stands in the way of a DaemonSet, by its label.
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5}}
---
kind: Node
metadata: {name: one}
---
kind: ValidatingWebhookConfiguration
metadata: {name: gone} # want: block NoBackend "cannot write its daemonsets"
webhooks:
- name: gone.example.com
  clientConfig: {service: {namespace: policy, name: gone}}
  objectSelector: {matchLabels: {tier: node}}
  rules: [{operations: [UPDATE], apiGroups: [apps], apiVersions: [v1], resources: [daemonsets]}]
---
kind: ReleaseManifests
metadata: {name: 4.21.6}
objects:
- {object: {kind: DaemonSet, namespace: openshift-a, name: a}, group: apps, resource: daemonsets, labels: {tier: node}, pod: {}}
