# `flightgate rollout` and `flightgate guard`, beside the roles read, store and gate.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: flightgate-rollout
  namespace: flightgate
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, create, update]
---
# A rollout ends by taking back what `remediate` changed for its duration.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: flightgate-rollout
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [get, patch]
- apiGroups: [""]
  resources: [replicationcontrollers]
  verbs: [get]
- apiGroups: [""]
  resources: [replicationcontrollers/scale]
  verbs: [patch]
- apiGroups: [apps]
  resources: [deployments, replicasets, statefulsets]
  verbs: [get]
- apiGroups: [apps]
  resources: [deployments/scale, replicasets/scale, statefulsets/scale]
  verbs: [patch]
- apiGroups: [apps.openshift.io]
  resources: [deploymentconfigs]
  verbs: [get]
- apiGroups: [apps.openshift.io]
  resources: [deploymentconfigs/scale]
  verbs: [patch]
- apiGroups: [machine.openshift.io]
  resources: [machinehealthchecks]
  verbs: [get, patch]
- apiGroups: [remediation.medik8s.io]
  resources: [nodehealthchecks]
  verbs: [get, patch]
