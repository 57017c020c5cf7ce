# `flightgate rollout -f`. Whoever can write a MachineConfig is root on every node.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: flightgate-apply
  labels: {app.kubernetes.io/name: flightgate}
rules:
- apiGroups: [machineconfiguration.openshift.io]
  resources: [machineconfigs, machineconfigpools, kubeletconfigs, containerruntimeconfigs]
  verbs: [get, create, update, delete]
- apiGroups: [config.openshift.io]
  resources: [images, imagedigestmirrorsets, imagetagmirrorsets]
  verbs: [get, create, update, delete]
- apiGroups: [operator.openshift.io]
  resources: [imagecontentsourcepolicies]
  verbs: [get, create, update, delete]
