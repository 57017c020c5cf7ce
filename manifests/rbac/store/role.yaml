# --store, --baseline configmap/NAME and `flightgate report`. A report too large for one ConfigMap has parts, which are deleted when it is replaced.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: flightgate-store
  namespace: flightgate
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [""]
  resources: [configmaps]
  verbs: [get, list, create, update, delete]
