apiVersion: v1
kind: ServiceAccount
metadata: {name: flightgate-gate, namespace: flightgate}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flightgate-gate-read}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flightgate-read}
subjects: [{kind: ServiceAccount, name: flightgate-gate, namespace: flightgate}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: flightgate-gate-store, namespace: flightgate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: flightgate-store}
subjects: [{kind: ServiceAccount, name: flightgate-gate, namespace: flightgate}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flightgate-gate-gate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flightgate-gate}
subjects: [{kind: ServiceAccount, name: flightgate-gate, namespace: flightgate}]
