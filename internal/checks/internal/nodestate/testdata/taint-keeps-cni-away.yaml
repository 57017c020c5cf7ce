# One taint, and all that follows from it.
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5}}
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: DaemonSet
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node}
spec:
  template:
    spec:
      hostNetwork: true
---
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule, timeAdded: 40m ago}, {key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}]}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 40m ago, message: "NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/"}]
---
kind: CertificateSigningRequest
metadata: {name: serving, creationTimestamp: 30m ago}
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:worker-0
  usages: [digital signature, server auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkZ6Q0J2Z0lCQURBMk1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SFRBYkJnTlZCQU1NRkhONQpjM1JsYlRwdWIyUmxPbmR2Y210bGNpMHdNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVkNXVmCktnRXdVUlNXNHR1azVCQ0IzSFFpUURVTnMxL2UrdWgxL25NcmVtVUM5eVZnZ3RWQnpRWmgzMnAzK2JZRU9EbngKV25JVTlkV2xjN0t3MlFVbWVLQW1NQ1FHQ1NxR1NJYjNEUUVKRGpFWE1CVXdFd1lEVlIwUkJBd3dDb0lJZDI5eQphMlZ5TFRBd0NnWUlLb1pJemowRUF3SURTQUF3UlFJaEFLZnRaNTgvSGhzakV4UHJ5QTljbEZIU3FKSkJDZlRUCi9GM1A1ZS9Xai9LK0FpQVBtOGRneWRwczJIdjBLOEZsQzhIMEI1VmtUV2ZVQmJmOUNWcWlZVHI1cVE9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
