kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5}}
---
kind: Node
# want: block ServingPending "machine-approver has no ready pod"
metadata: {name: worker-0}
---
kind: CertificateSigningRequest
metadata: {name: a, creationTimestamp: 20m ago}
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:worker-0
  usages: [digital signature, server auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkZ6Q0J2Z0lCQURBMk1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SFRBYkJnTlZCQU1NRkhONQpjM1JsYlRwdWIyUmxPbmR2Y210bGNpMHdNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVkNXVmCktnRXdVUlNXNHR1azVCQ0IzSFFpUURVTnMxL2UrdWgxL25NcmVtVUM5eVZnZ3RWQnpRWmgzMnAzK2JZRU9EbngKV25JVTlkV2xjN0t3MlFVbWVLQW1NQ1FHQ1NxR1NJYjNEUUVKRGpFWE1CVXdFd1lEVlIwUkJBd3dDb0lJZDI5eQphMlZ5TFRBd0NnWUlLb1pJemowRUF3SURTQUF3UlFJaEFMV1V4VEVyNmNhMlUwWnAzcDI3WDBlYk5ZZU43UHRECjJjd1UxeFNXaDk5RkFpQmxtclQ2VVg0QzlNS2c3UkNwOVMvWHFndnRxYlgrL0tkTi9ybVB3cW5tUFE9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
---
kind: Pod
metadata: {namespace: openshift-cluster-machine-approver, name: approver}
spec: {nodeName: worker-0}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1h ago}]
