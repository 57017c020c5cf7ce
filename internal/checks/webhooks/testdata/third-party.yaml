# run: pre --to 4.21.6
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Namespace
metadata: {name: openshift-ovn-kubernetes, labels: {openshift.io/run-level: "0"}}
---
kind: Namespace
metadata: {name: policy}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-1, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: worker-0}
---
kind: Service
metadata: {namespace: policy, name: policy}
spec: {selector: {app: policy}}
---
kind: ReplicaSet
metadata: {namespace: policy, name: policy}
spec: {replicas: 2, template: {metadata: {labels: {app: policy}}}}
---
kind: Pod
metadata: {namespace: policy, name: policy-0, labels: {app: policy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: policy, name: policy-1, labels: {app: policy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-1}
---
kind: MutatingWebhookConfiguration # want: warn RewritesPlatformPods "pods in openshift-ovn-kubernetes.*oc patch mutatingwebhookconfiguration rewrites .*NotIn"
metadata: {name: rewrites}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], resources: [pods], apiVersions: ["*"]}]
  failurePolicy: Ignore
---
kind: MutatingWebhookConfiguration # want: warn RewritesPlatformPods
metadata: {name: by-url}
webhooks:
- name: hook.example.com
  clientConfig: {url: "https://127.0.0.1:9743"}
  rules: [{operations: [CREATE], apiGroups: [""], resources: [pods], apiVersions: ["*"]}]
---
kind: MutatingWebhookConfiguration # want: info RewritesPlatformPods "could not be decided"
metadata: {name: undecided}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], resources: [pods], apiVersions: ["*"]}]
  failurePolicy: Ignore
  matchConditions: [{name: gpu, expression: "has(object.spec.runtimeClassName)"}]
---
kind: ValidatingWebhookConfiguration # want: warn VetsRelease "securitycontextconstraints"
metadata: {name: sccs}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [UPDATE], apiGroups: [security.openshift.io], resources: [securitycontextconstraints], apiVersions: ["*"]}]
---
kind: ValidatingWebhookConfiguration # want: warn VetsRelease "deployments.*openshift-ovn-kubernetes"
metadata: {name: workloads}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE, UPDATE], apiGroups: [apps], resources: [deployments], apiVersions: ["*"]}]
---
kind: ValidatingWebhookConfiguration # want: block NoBackend "cannot write its deployments"
metadata: {name: dead-on-workloads}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: gone, name: policy}}
  rules: [{operations: [CREATE, UPDATE], apiGroups: [apps], resources: [deployments], apiVersions: ["*"]}]
---
kind: ValidatingWebhookConfiguration # want: warn NoBackend "cannot write its securitycontextconstraints"
metadata: {name: dead-on-sccs}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: gone, name: policy}}
  rules: [{operations: [UPDATE], apiGroups: [security.openshift.io], resources: [securitycontextconstraints], apiVersions: ["*"]}]
