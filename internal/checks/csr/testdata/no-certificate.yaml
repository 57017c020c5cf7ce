# Waiting with nothing to approve.
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5}}
---
kind: Machine
# want: block NoRequest "made 50m"
metadata: {namespace: openshift-machine-api, name: silent, creationTimestamp: 50m ago}
status: {phase: Provisioned}
---
kind: Node
# want: block NoRequest "never reported"
metadata: {name: never-reported}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 2h ago, reason: NodeStatusNeverUpdated}]
---
kind: Node
# want: warn NoRequest
metadata: {name: went-silent}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 2h ago}]
---
kind: Node
metadata: {name: unsigned}
status:
  conditions: [{type: Ready, status: "Unknown", lastTransitionTime: 2h ago}]
---
kind: CertificateSigningRequest
# want: warn NotIssued "not been signed"
metadata: {name: unsigned, creationTimestamp: 20m ago}
spec:
  signerName: kubernetes.io/kube-apiserver-client-kubelet
  username: system:serviceaccount:openshift-machine-config-operator:node-bootstrapper
  usages: [digital signature, client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIeE1JR1lBZ0VBTURZeEZUQVRCZ05WQkFvTURITjVjM1JsYlRwdWIyUmxjekVkTUJzR0ExVUVBd3dVYzNsegpkR1Z0T201dlpHVTZkVzV6YVdkdVpXUXdXVEFUQmdjcWhrak9QUUlCQmdncWhrak9QUU1CQndOQ0FBUjNtNThxCkFUQlJGSmJpMjZUa0VJSGNkQ0pBTlEyelg5NzY2SFgrY3l0NlpRTDNKV0NDMVVITkJtSGZhbmY1dGdRNE9mRmEKY2hUMTFhVnpzckRaQlNaNG9BQXdDZ1lJS29aSXpqMEVBd0lEU0FBd1JRSWdmYlY3YUJ4d0pKWUVZMTJocENIcgpGejUyemZpZFZDTnQySFBlc090aDZVNENJUUNwQ21Ockt4OWRqQjJ0K2piYXBFaDVNQjVKZ2xacGVyN0ZNN0NZCnJtWERaUT09Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
status: {conditions: [{type: Approved, status: "True"}]}
---
kind: Node
metadata: {name: denied}
---
kind: CertificateSigningRequest
# want: info NotIssued "was denied"
metadata: {name: denied, creationTimestamp: 20m ago}
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:denied
  usages: [digital signature, server auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkV6Q0J1Z0lCQURBME1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R3pBWkJnTlZCQU1NRW5ONQpjM1JsYlRwdWIyUmxPbVJsYm1sbFpEQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJIZWJueW9CCk1GRVVsdUxicE9RUWdkeDBJa0ExRGJOZjN2cm9kZjV6SzNwbEF2Y2xZSUxWUWMwR1lkOXFkL20yQkRnNThWcHkKRlBYVnBYT3lzTmtGSm5pZ0pEQWlCZ2txaGtpRzl3MEJDUTR4RlRBVE1CRUdBMVVkRVFRS01BaUNCbVJsYm1sbApaREFLQmdncWhrak9QUVFEQWdOSUFEQkZBaUExOHd5bWdudXpJT25JYlVjTldQaStKeXBjRXhLRmtPMEs4UjJ0Cm5ZZ1pxd0loQU42VUxRYXZ3V3ZCTnJMa0dOUFByejNFR1lGN01pZHlueTh2RmV1aDI5SVAKLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
status: {conditions: [{type: Denied, status: "True"}]}
---
kind: CertificateSigningRequest
# want: warn ForeignRequest "alice.*deny impostor"
metadata: {name: impostor, creationTimestamp: 20m ago}
spec:
  signerName: kubernetes.io/kubelet-serving
  username: alice
  usages: [digital signature, server auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkVqQ0J1Z0lCQURBME1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R3pBWkJnTlZCQU1NRW5ONQpjM1JsYlRwdWIyUmxPbVJsYm1sbFpEQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJIZWJueW9CCk1GRVVsdUxicE9RUWdkeDBJa0ExRGJOZjN2cm9kZjV6SzNwbEF2Y2xZSUxWUWMwR1lkOXFkL20yQkRnNThWcHkKRlBYVnBYT3lzTmtGSm5pZ0pEQWlCZ2txaGtpRzl3MEJDUTR4RlRBVE1CRUdBMVVkRVFRS01BaUNCbVJsYm1sbApaREFLQmdncWhrak9QUVFEQWdOSEFEQkVBaUI5cU9TbnNnMlVHZ2x6ZWV6SEw2S09YZWExeEZIMUVWN1NmT25nCnBVM0RLUUlnQ0w0K3RjSHFyUjBaeGZWTzhSeW9FVWhBSFhkb1JuVTJQcW1UVjZ4Y0NJdz0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
