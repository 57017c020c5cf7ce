kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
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
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod # want: block ReplacementRefused "(?s)ValidatingAdmissionPolicy needs-team denies it: every pod needs a team.*oc edit replicaset web"
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: complies}
spec: {replicas: 2, template: {metadata: {labels: {app: complies, team: a}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: shop, name: complies-0, labels: {app: complies, team: a}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: complies}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: shop, name: complies-1, labels: {app: complies, team: a}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: complies}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: complies}
spec: {minAvailable: 1, selector: {matchLabels: {app: complies}}}
---
# Only the running pods were labelled.
kind: ReplicaSet
metadata: {namespace: shop, name: by-hand}
spec: {replicas: 2, template: {metadata: {labels: {app: by-hand}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: shop, name: by-hand-0, labels: {app: by-hand, team: a}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: by-hand}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod # want: block ReplacementRefused "needs-team"
metadata: {namespace: shop, name: by-hand-1, labels: {app: by-hand, team: a}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: by-hand}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: by-hand}
spec: {minAvailable: 1, selector: {matchLabels: {app: by-hand}}}
---
kind: MutatingWebhookConfiguration
metadata: {name: labeller, creationTimestamp: 1h ago}
webhooks:
- name: labeller.example.com
  rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: labelled}}
---
kind: ReplicaSet
metadata: {namespace: labelled, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: labelled, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod # want: warn ReplacementRefused "labeller.example.com is newer than the pod"
metadata: {namespace: labelled, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: labelled, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
