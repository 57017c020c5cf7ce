apiVersion: v1
kind: ServiceAccount
metadata: {name: flightgate-rollout, namespace: flightgate}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flightgate-rollout-read}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flightgate-read}
subjects: [{kind: ServiceAccount, name: flightgate-rollout, namespace: flightgate}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: flightgate-rollout-store, namespace: flightgate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: flightgate-store}
subjects: [{kind: ServiceAccount, name: flightgate-rollout, namespace: flightgate}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flightgate-rollout-gate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flightgate-gate}
subjects: [{kind: ServiceAccount, name: flightgate-rollout, namespace: flightgate}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flightgate-rollout-rollout}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flightgate-rollout}
subjects: [{kind: ServiceAccount, name: flightgate-rollout, namespace: flightgate}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: flightgate-rollout-rollout, namespace: flightgate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: flightgate-rollout}
subjects: [{kind: ServiceAccount, name: flightgate-rollout, namespace: flightgate}]
