# --probe. Whoever can create a pod in this namespace is root on every node.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: flightgate-probe
  namespace: flightgate-probe
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [""]
  resources: [pods]
  verbs: [get, list, create, delete]
- apiGroups: [""]
  resources: [pods/log]
  verbs: [get]
- apiGroups: [security.openshift.io]
  resources: [securitycontextconstraints]
  resourceNames: [privileged]
  verbs: [use]
