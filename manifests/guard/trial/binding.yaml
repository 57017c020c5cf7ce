apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flightgate-rollout-trial}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flightgate-trial}
subjects: [{kind: ServiceAccount, name: flightgate-rollout, namespace: flightgate}]
