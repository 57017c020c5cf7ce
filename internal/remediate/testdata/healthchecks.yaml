kind: MachineHealthCheck
metadata: {namespace: openshift-machine-api, name: workers, annotations: {team: platform}}
---
apiVersion: remediation.medik8s.io/v1alpha1
kind: NodeHealthCheck
metadata: {name: workers}
spec: {minHealthy: 51%}
---
apiVersion: remediation.medik8s.io/v1alpha1
kind: NodeHealthCheck
metadata: {name: paused}
spec: {pauseRequests: [maintenance]}
