# run: pre --pool master
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5}}
---
kind: MachineConfigPool
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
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
# want: warn ServingPending
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: CertificateSigningRequest
metadata: {name: a, creationTimestamp: 20m ago}
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:worker-0
  usages: [digital signature, server auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkdEQ0J2Z0lCQURBMk1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SFRBYkJnTlZCQU1NRkhONQpjM1JsYlRwdWIyUmxPbmR2Y210bGNpMHdNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVkNXVmCktnRXdVUlNXNHR1azVCQ0IzSFFpUURVTnMxL2UrdWgxL25NcmVtVUM5eVZnZ3RWQnpRWmgzMnAzK2JZRU9EbngKV25JVTlkV2xjN0t3MlFVbWVLQW1NQ1FHQ1NxR1NJYjNEUUVKRGpFWE1CVXdFd1lEVlIwUkJBd3dDb0lJZDI5eQphMlZ5TFRBd0NnWUlLb1pJemowRUF3SURTUUF3UmdJaEFLMEpYRnFNdnBYc2FrQm96RC9EM2RaK0x1a1JJODZQCk16aFhKbS9CRGh3NkFpRUFzZ1g1L2wyMmVCNTBxWDJKemV6bHNDZ3ZDeGR5U3pSSFhZOEg2K2NGbG4wPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
---
kind: Machine
# want: warn NoRequest
metadata: {namespace: openshift-machine-api, name: new-worker}
status: {phase: Provisioned}
---
kind: Machine
# want: block NoRequest
metadata: {namespace: openshift-machine-api, name: new-master, labels: {machine.openshift.io/cluster-api-machine-role: master}}
status: {phase: Provisioned}
