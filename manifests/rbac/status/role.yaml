# `flightgate status`, beside the role read: the rollout on record, and whether its runner is alive.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: flightgate-status
  namespace: flightgate
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [flightgate-rollout]
  verbs: [get]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [flightgate-rollout]
  verbs: [get]
