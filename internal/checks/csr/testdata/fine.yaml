# Fresh, superseded and unrelated requests.
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5}}
---
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: recovered}
status:
  conditions: [{type: Ready, status: "True", lastTransitionTime: 2h ago}]
---
kind: CertificateSigningRequest
metadata: {name: fresh, creationTimestamp: 30s ago}
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:worker-0
  usages: [digital signature, server auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkdEQ0J2Z0lCQURBMk1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SFRBYkJnTlZCQU1NRkhONQpjM1JsYlRwdWIyUmxPbmR2Y210bGNpMHdNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVkNXVmCktnRXdVUlNXNHR1azVCQ0IzSFFpUURVTnMxL2UrdWgxL25NcmVtVUM5eVZnZ3RWQnpRWmgzMnAzK2JZRU9EbngKV25JVTlkV2xjN0t3MlFVbWVLQW1NQ1FHQ1NxR1NJYjNEUUVKRGpFWE1CVXdFd1lEVlIwUkJBd3dDb0lJZDI5eQphMlZ5TFRBd0NnWUlLb1pJemowRUF3SURTUUF3UmdJaEFLYXlIajJwRm1BRm1PQWxsbDZYV0JDUWt5TzB4WUgyCnZwcldUYkk0bmUyZEFpRUEva1lGSnFHbzhMT2hFU2lLM3pPNlVpYmJVTVhycFpDZ1lMR3pJL1dWNWdzPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
---
kind: CertificateSigningRequest
metadata: {name: superseded, creationTimestamp: 40m ago}
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:worker-1
  usages: [digital signature, server auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkZqQ0J2Z0lCQURBMk1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SFRBYkJnTlZCQU1NRkhONQpjM1JsYlRwdWIyUmxPbmR2Y210bGNpMHhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVkNXVmCktnRXdVUlNXNHR1azVCQ0IzSFFpUURVTnMxL2UrdWgxL25NcmVtVUM5eVZnZ3RWQnpRWmgzMnAzK2JZRU9EbngKV25JVTlkV2xjN0t3MlFVbWVLQW1NQ1FHQ1NxR1NJYjNEUUVKRGpFWE1CVXdFd1lEVlIwUkJBd3dDb0lJZDI5eQphMlZ5TFRFd0NnWUlLb1pJemowRUF3SURSd0F3UkFJZ1BUUFUwTVBSa0FSdWJZTVFXY1B1RWdzdFk0aFYweHYvCm4rVGMwYk81TnZVQ0lDMXYvWGZUNkcrbkZINFp6SEJ2eHdaNmhCdVVZMTBLWHMyZ1VoOUU4NGNwCi0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
---
kind: CertificateSigningRequest
metadata: {name: successor, creationTimestamp: 25m ago}
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:worker-1
  usages: [digital signature, server auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkZ6Q0J2Z0lCQURBMk1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SFRBYkJnTlZCQU1NRkhONQpjM1JsYlRwdWIyUmxPbmR2Y210bGNpMHhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVkNXVmCktnRXdVUlNXNHR1azVCQ0IzSFFpUURVTnMxL2UrdWgxL25NcmVtVUM5eVZnZ3RWQnpRWmgzMnAzK2JZRU9EbngKV25JVTlkV2xjN0t3MlFVbWVLQW1NQ1FHQ1NxR1NJYjNEUUVKRGpFWE1CVXdFd1lEVlIwUkJBd3dDb0lJZDI5eQphMlZ5TFRFd0NnWUlLb1pJemowRUF3SURTQUF3UlFJaEFPQnZmMldDTkJMZHJ5QWRIYmJGa0RhdWpnZm1OclVpCnpXZTRyRG43bU1vMUFpQTllZkphYkdHcFdZWkZ5TVBBWFo3U05nS1lKR3F4S2t6VmpSaVlwczFlY1E9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
status: {conditions: [{type: Approved, status: "True"}], certificate: c2lnbmVk}
---
# The approved one has since been cleaned up.
kind: CertificateSigningRequest
metadata: {name: before-recovery, creationTimestamp: 3h ago}
spec:
  signerName: kubernetes.io/kube-apiserver-client-kubelet
  username: system:serviceaccount:openshift-machine-config-operator:node-bootstrapper
  usages: [digital signature, client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIeU1JR1pBZ0VBTURjeEZUQVRCZ05WQkFvTURITjVjM1JsYlRwdWIyUmxjekVlTUJ3R0ExVUVBd3dWYzNsegpkR1Z0T201dlpHVTZjbVZqYjNabGNtVmtNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVkNXVmCktnRXdVUlNXNHR1azVCQ0IzSFFpUURVTnMxL2UrdWgxL25NcmVtVUM5eVZnZ3RWQnpRWmgzMnAzK2JZRU9EbngKV25JVTlkV2xjN0t3MlFVbWVLQUFNQW9HQ0NxR1NNNDlCQU1DQTBnQU1FVUNJR1BabWt2UTc1Y3NncG1rRWx4dgorWVhmRTlNOGFCYndBUHJETUZTN0cwczZBaUVBdEJLS0JGRzhXNGRNcVEwQUtReWh5dVAvNUxtNU5kU1hsbUJFCmlObWZubVE9Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
---
kind: CertificateSigningRequest
metadata: {name: scaled-away, creationTimestamp: 40m ago}
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:gone
  usages: [digital signature, server auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkR6Q0J0Z0lCQURBeU1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R1RBWEJnTlZCQU1NRUhONQpjM1JsYlRwdWIyUmxPbWR2Ym1Vd1dUQVRCZ2NxaGtqT1BRSUJCZ2dxaGtqT1BRTUJCd05DQUFSM201OHFBVEJSCkZKYmkyNlRrRUlIY2RDSkFOUTJ6WDk3NjZIWCtjeXQ2WlFMM0pXQ0MxVUhOQm1IZmFuZjV0Z1E0T2ZGYWNoVDEKMWFWenNyRFpCU1o0b0NJd0lBWUpLb1pJaHZjTkFRa09NUk13RVRBUEJnTlZIUkVFQ0RBR2dnUm5iMjVsTUFvRwpDQ3FHU000OUJBTUNBMGdBTUVVQ0lHdnhoZ1BuOExUdW0xMHpINU9ONHdvTHEyN09OaUw0UTdqeTlUZjYrL0ZQCkFpRUFsS3hWNGg4a0VUVGZFSkFKMURIb3Z1RXNIYVJ4VVBpR25NSHRjMnhGaW04PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
---
kind: CertificateSigningRequest
metadata: {name: multus, creationTimestamp: 2h ago}
spec:
  signerName: kubernetes.io/kube-apiserver-client
  username: system:node:worker-0
  usages: [digital signature, client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIeE1JR1lBZ0VBTURZeEZUQVRCZ05WQkFvTURITjVjM1JsYlRwdWIyUmxjekVkTUJzR0ExVUVBd3dVYzNsegpkR1Z0T201dlpHVTZkMjl5YTJWeUxUQXdXVEFUQmdjcWhrak9QUUlCQmdncWhrak9QUU1CQndOQ0FBUjNtNThxCkFUQlJGSmJpMjZUa0VJSGNkQ0pBTlEyelg5NzY2SFgrY3l0NlpRTDNKV0NDMVVITkJtSGZhbmY1dGdRNE9mRmEKY2hUMTFhVnpzckRaQlNaNG9BQXdDZ1lJS29aSXpqMEVBd0lEU0FBd1JRSWdlODJ2eThMQTNRTjY0OXJyR293cgpWQjQzTWgrekZxc3ZrSEI5b1NvbVVRMENJUURrMWFUOUlPOGhrQzRGSS9aNHRONzg5NzA3ZHJCWERNOUFyaGY0ClBycGxidz09Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
---
kind: Machine
metadata: {namespace: openshift-machine-api, name: booting, creationTimestamp: 6m ago}
status: {phase: Provisioned}
---
kind: Machine
metadata: {namespace: openshift-machine-api, name: joined}
status: {phase: Provisioned, addresses: [{type: InternalDNS, address: worker-0}]}
---
kind: Machine
metadata: {namespace: openshift-machine-api, name: going, deletionTimestamp: 1m ago}
status: {phase: Provisioned}
---
kind: Machine
metadata: {namespace: openshift-machine-api, name: asking, creationTimestamp: 40m ago}
status: {phase: Provisioned, addresses: [{type: InternalDNS, address: asking}]}
---
kind: CertificateSigningRequest
metadata: {name: asking, creationTimestamp: 1m ago}
spec:
  signerName: kubernetes.io/kube-apiserver-client-kubelet
  username: system:serviceaccount:openshift-machine-config-operator:node-bootstrapper
  usages: [digital signature, client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIdU1JR1dBZ0VBTURReEZUQVRCZ05WQkFvTURITjVjM1JsYlRwdWIyUmxjekViTUJrR0ExVUVBd3dTYzNsegpkR1Z0T201dlpHVTZZWE5yYVc1bk1Ga3dFd1lIS29aSXpqMENBUVlJS29aSXpqMERBUWNEUWdBRWQ1dWZLZ0V3ClVSU1c0dHVrNUJDQjNIUWlRRFVOczEvZSt1aDEvbk1yZW1VQzl5VmdndFZCelFaaDMycDMrYllFT0RueFduSVUKOWRXbGM3S3cyUVVtZUtBQU1Bb0dDQ3FHU000OUJBTUNBMGNBTUVRQ0lBZG53eTRBdG92bllpeVJRSTRxaEVBTApsV2x6NGZvUEJiUWI5Nmx5Q01tc0FpQnBzSVZkRFl2amhZU0pNUmlFWTZLVW16T1ZaM2ZoN2Rha2FMdStMWjdxCnVRPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
---
kind: Node
metadata:
  name: rebooting
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 10m ago}]
