# Here the certificate is the root, and the silent node follows from it.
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
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-old
    machineconfiguration.openshift.io/state: Done
spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: 40m ago}]}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 40m ago}]
---
kind: CertificateSigningRequest
metadata: {name: client, creationTimestamp: 30m ago}
spec:
  signerName: kubernetes.io/kube-apiserver-client-kubelet
  username: system:serviceaccount:openshift-machine-config-operator:node-bootstrapper
  usages: [digital signature, client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIeE1JR1lBZ0VBTURZeEZUQVRCZ05WQkFvTURITjVjM1JsYlRwdWIyUmxjekVkTUJzR0ExVUVBd3dVYzNsegpkR1Z0T201dlpHVTZkMjl5YTJWeUxUQXdXVEFUQmdjcWhrak9QUUlCQmdncWhrak9QUU1CQndOQ0FBUjNtNThxCkFUQlJGSmJpMjZUa0VJSGNkQ0pBTlEyelg5NzY2SFgrY3l0NlpRTDNKV0NDMVVITkJtSGZhbmY1dGdRNE9mRmEKY2hUMTFhVnpzckRaQlNaNG9BQXdDZ1lJS29aSXpqMEVBd0lEU0FBd1JRSWhBTWVqNnIvNzc0eVR3emhPeE53UApTMS91S1FOelVuTEF6OWQrU3BZdkZwYUJBaUFlRzdvWHR5aEdFRVcvUlJha085ZnJkKy9XZmJmR0N3R282aWlDCkhMUUNvUT09Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
