# run: pre --to 4.21.6
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
---
kind: APIService
metadata: {name: v1beta1.metrics.k8s.io}
spec: {service: {namespace: openshift-monitoring, name: api}}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 2h ago} # want: block APIServiceUnavailable
