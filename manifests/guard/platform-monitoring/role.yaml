# The platform's Prometheus can find targets only in namespaces that grant it this.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: flightgate-scrape
  namespace: flightgate
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [""]
  resources: [endpoints, pods, services]
  verbs: [get, list, watch]
- apiGroups: [discovery.k8s.io]
  resources: [endpointslices]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: flightgate-scrape
  namespace: flightgate
  labels: {app.kubernetes.io/name: flightgate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: flightgate-scrape}
subjects: [{kind: ServiceAccount, namespace: openshift-monitoring, name: prometheus-k8s}]
