# --canary, which gives one node its config while the pool stays paused.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: flightgate-canary
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [""]
  resources: [nodes]
  verbs: [patch]
