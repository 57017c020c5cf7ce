# The check images, before an upgrade: the ConfigMaps that hold release signatures. A role cannot narrow a list by label.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: flightgate-signatures
  namespace: openshift-config-managed
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [""]
  resources: [configmaps]
  verbs: [list, watch]
