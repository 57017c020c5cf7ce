# run: pre
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
---
kind: APIService
metadata: {name: v1.apps}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 2h ago}
---
kind: APIService
metadata: {name: v1.security.openshift.io}
spec: {service: {namespace: openshift-apiserver, name: api}}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 2h ago} # want: block APIServiceUnavailable
---
kind: APIService
metadata: {name: v1.user.openshift.io}
spec: {service: {namespace: openshift-oauth-apiserver, name: api}}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 30s ago} # want: warn APIServiceUnavailable
---
kind: APIService
metadata: {name: v1beta1.metrics.k8s.io}
spec: {service: {namespace: openshift-monitoring, name: api}}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 2h ago} # want: warn APIServiceUnavailable
---
kind: APIService
metadata: {name: v1beta1.external.metrics.k8s.io}
spec: {service: {namespace: keda, name: api}}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 2h ago} # want: warn APIServiceUnavailable "oc delete apiservice"
