# Gating with --to. Whoever has this can also start an upgrade.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: flightgate-upgrade
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [config.openshift.io]
  resources: [clusterversions]
  resourceNames: [version]
  verbs: [patch]
