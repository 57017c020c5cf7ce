# `flightgate remediate --apply` with its default actions, beside the roles read and store.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: flightgate-remediate
  labels: {app.kubernetes.io/name: flightgate}
rules:
# A plan does not add a replica that an autoscaler would take away.
- apiGroups: [autoscaling]
  resources: [horizontalpodautoscalers]
  verbs: [list]
- apiGroups: [""]
  resources: [nodes]
  verbs: [get, patch]
- apiGroups: [""]
  resources: [pods]
  verbs: [get, delete]
- apiGroups: [""]
  resources: [events]
  verbs: [create]
---
# The actions that run only when they are named. Creating pods everywhere and approving node certificates amount to cluster-admin.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: flightgate-remediate-named
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [""]
  resources: [pods]
  verbs: [create]
- apiGroups: [""]
  resources: [podtemplates]
  verbs: [get, create, delete]
- apiGroups: [""]
  resources: [persistentvolumes]
  verbs: [get, patch]
- apiGroups: [certificates.k8s.io]
  resources: [certificatesigningrequests]
  verbs: [get]
- apiGroups: [certificates.k8s.io]
  resources: [certificatesigningrequests/approval]
  verbs: [update]
- apiGroups: [certificates.k8s.io]
  resources: [signers]
  resourceNames: [kubernetes.io/kubelet-serving, kubernetes.io/kube-apiserver-client-kubelet]
  verbs: [approve]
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
