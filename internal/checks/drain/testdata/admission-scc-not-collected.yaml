# missing: rolebindings
# status: unknown
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: SecurityContextConstraints
metadata: {name: restricted-v2}
runAsUser: {type: MustRunAsRange}
seLinuxContext: {type: MustRunAs}
requiredDropCapabilities: [ALL]
---
kind: SecurityContextConstraints
metadata: {name: anyuid}
priority: 10
runAsUser: {type: RunAsAny}
seLinuxContext: {type: MustRunAs}
---
kind: ClusterRole
metadata: {name: use-restricted-v2}
rules: [{apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [restricted-v2], verbs: [use]}]
---
kind: ClusterRole
metadata: {name: use-anyuid}
rules: [{apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [anyuid], verbs: [use]}]
---
kind: ClusterRoleBinding
metadata: {name: everybody}
roleRef: {kind: ClusterRole, name: use-restricted-v2}
subjects: [{kind: Group, name: "system:authenticated"}]
---
kind: Namespace
metadata: {name: shop, annotations: {openshift.io/sa.scc.uid-range: 1000650000/10000}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {securityContext: {runAsUser: 0}, containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, annotations: {openshift.io/scc: anyuid}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, securityContext: {runAsUser: 0}, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: shop, name: web-1, labels: {app: web}, annotations: {openshift.io/scc: anyuid}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, securityContext: {runAsUser: 0}, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
