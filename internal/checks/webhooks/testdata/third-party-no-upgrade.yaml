# status: pass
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
kind: MutatingWebhookConfiguration
metadata: {name: daemons-stay}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], resources: [pods], apiVersions: ["*"]}]
  failurePolicy: Ignore
---
kind: ValidatingWebhookConfiguration
metadata: {name: sccs}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [UPDATE], apiGroups: [security.openshift.io], resources: [securitycontextconstraints], apiVersions: ["*"]}]
