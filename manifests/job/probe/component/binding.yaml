apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: ACCOUNT, namespace: flightgate-probe}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: flightgate-probe}
subjects: [{kind: ServiceAccount, name: ACCOUNT, namespace: flightgate}]
