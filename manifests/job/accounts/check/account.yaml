apiVersion: v1
kind: ServiceAccount
metadata: {name: flightgate-check, namespace: flightgate}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flightgate-check-read}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flightgate-read}
subjects: [{kind: ServiceAccount, name: flightgate-check, namespace: flightgate}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: flightgate-check-store, namespace: flightgate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: flightgate-store}
subjects: [{kind: ServiceAccount, name: flightgate-check, namespace: flightgate}]
