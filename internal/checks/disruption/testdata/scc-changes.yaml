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
kind: RoleBinding
metadata: {namespace: shop, name: anyuid}
roleRef: {kind: ClusterRole, name: use-anyuid}
subjects: [{kind: ServiceAccount, name: default}]
---
kind: ReplicaSet # want: warn SCCChanges "gets the SCC anyuid instead of restricted-v2, which changes its user from 1000650000 to the image.s and dropped capabilities from .ALL. to"
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, annotations: {openshift.io/scc: restricted-v2}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: shop, name: web-1, labels: {app: web}, annotations: {openshift.io/scc: restricted-v2}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: Namespace
metadata: {name: blog, annotations: {openshift.io/sa.scc.uid-range: 1000650000/10000}}
---
kind: ReplicaSet # want: warn SCCChanges "(?s)user from the image.s to 1000650000.*add-scc-to-user anyuid"
metadata: {namespace: blog, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: blog, name: web-0, labels: {app: web}, annotations: {openshift.io/scc: anyuid}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: blog, name: web-1, labels: {app: web}, annotations: {openshift.io/scc: anyuid}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: blog, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: ReplicaSet
metadata: {namespace: blog, name: same}
spec: {replicas: 2, template: {metadata: {labels: {app: same}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: blog, name: same-0, labels: {app: same}, annotations: {openshift.io/scc: restricted-v2}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: same}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: blog, name: same-1, labels: {app: same}, annotations: {openshift.io/scc: restricted-v2}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: same}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: blog, name: same}
spec: {minAvailable: 1, selector: {matchLabels: {app: same}}}
