kind: Node
metadata: {name: worker-0}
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
kind: SecurityContextConstraints
metadata: {name: backup}
priority: 20
runAsUser: {type: RunAsAny}
groups: ["system:serviceaccounts"]
---
kind: Namespace
metadata: {name: openshift-storage, annotations: {openshift.io/sa.scc.uid-range: 1000650000/10000}}
---
kind: DaemonSet
metadata: {namespace: openshift-storage, name: agent}
spec: {template: {spec: {securityContext: {runAsNonRoot: true}, containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: openshift-storage, name: agent-0, annotations: {openshift.io/scc: restricted-v2}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]}
spec: {nodeName: worker-0, securityContext: {runAsNonRoot: true}, containers: [{name: app}]}
