# --trial. It sends only dry runs, but RBAC cannot tell those apart: whoever may act as these controllers can create any pod,
# and whoever may act as the CVO can do anything.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: flightgate-trial
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [""]
  resources: [replicationcontrollers]
  verbs: [get]
- apiGroups: [apps]
  resources: [daemonsets, replicasets, statefulsets]
  verbs: [get]
- apiGroups: [batch]
  resources: [jobs]
  verbs: [get]
- apiGroups: [""]
  resources: [serviceaccounts]
  resourceNames: [daemon-set-controller, job-controller, replicaset-controller, replication-controller, statefulset-controller]
  verbs: [impersonate]
# The CVO's account, under its two names, for --release-manifests.
- apiGroups: [""]
  resources: [serviceaccounts]
  resourceNames: [cluster-version-operator, default]
  verbs: [impersonate]
