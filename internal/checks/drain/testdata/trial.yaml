kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: ValidatingWebhookConfiguration
metadata: {name: images}
webhooks:
- name: images.example.com
  rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
---
kind: ValidatingAdmissionPolicy
metadata: {name: needs-team}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
  validations: [{expression: "'team' in object.metadata.labels", message: every pod needs a team}]
---
kind: ValidatingAdmissionPolicyBinding
metadata: {name: needs-team}
spec: {policyName: needs-team, validationActions: [Deny]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: refused}
spec: {replicas: 2, template: {metadata: {labels: {app: refused, team: a}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: shop, name: refused-0, labels: {app: refused, team: a}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: refused}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod # want: block ReplacementRefused "(?s)in a dry run: admission webhook .images.example.com. denied.*exempted from ValidatingWebhookConfiguration images"
metadata: {namespace: shop, name: refused-1, labels: {app: refused, team: a}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: refused}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: refused}
spec: {minAvailable: 1, selector: {matchLabels: {app: refused}}}
---
kind: Trial
metadata: {namespace: shop, name: replicaset.refused}
refusal: 'admission webhook "images.example.com" denied the request: the image is not signed'
---
kind: ReplicaSet
metadata: {namespace: shop, name: grown}
spec: {replicas: 2, template: {metadata: {labels: {app: grown, team: a}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: shop, name: grown-0, labels: {app: grown, team: a}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: grown}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod # want: block ReplacementUnschedulable "lack CPU.* came back with other requests"
metadata: {namespace: shop, name: grown-1, labels: {app: grown, team: a}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: grown}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: grown}
spec: {minAvailable: 1, selector: {matchLabels: {app: grown}}}
---
kind: Trial
metadata: {namespace: shop, name: replicaset.grown}
spec: {containers: [{name: app}, {name: sidecar, resources: {requests: {cpu: "9"}}}]}
---
# The API server overrules the imitation of the policy.
kind: ReplicaSet
metadata: {namespace: shop, name: admitted}
spec: {replicas: 2, template: {metadata: {labels: {app: admitted}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: shop, name: admitted-0, labels: {app: admitted}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: admitted}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: shop, name: admitted-1, labels: {app: admitted}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: admitted}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: admitted}
spec: {minAvailable: 1, selector: {matchLabels: {app: admitted}}}
---
kind: Trial
metadata: {namespace: shop, name: replicaset.admitted}
spec: {containers: [{name: app}]}
