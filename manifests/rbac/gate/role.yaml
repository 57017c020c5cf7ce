# --gate, `flightgate gate` and `post --wait`, for pools.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: flightgate-gate
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [machineconfiguration.openshift.io]
  resources: [machineconfigpools]
  verbs: [get, list, watch, patch]
# To tell whether a pool's render has caught up with its sources.
- apiGroups: [machineconfiguration.openshift.io]
  resources: [machineconfigs]
  verbs: [get, list]
- apiGroups: [machineconfiguration.openshift.io]
  resources: [kubeletconfigs, containerruntimeconfigs]
  verbs: [list]
# To tell which layered image a pool would roll.
- apiGroups: [machineconfiguration.openshift.io]
  resources: [machineosconfigs]
  verbs: [list, watch]
- apiGroups: [config.openshift.io]
  resources: [clusterversions]
  verbs: [get, list, watch]
# To say whether admission enforces the gate.
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
  verbs: [get]
- apiGroups: [""]
  resources: [events]
  verbs: [create]
