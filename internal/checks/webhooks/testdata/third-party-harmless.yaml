# run: pre --to 4.21.6
# status: pass
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Namespace
metadata: {name: openshift-cloud-credential-operator, labels: {openshift.io/run-level: "1"}}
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
kind: Service
metadata: {namespace: openshift-cloud-credential-operator, name: policy}
spec: {selector: {app: policy}}
---
kind: ReplicaSet
metadata: {namespace: openshift-cloud-credential-operator, name: policy}
spec: {replicas: 2, template: {metadata: {labels: {app: policy}}}}
---
kind: Pod
metadata: {namespace: openshift-cloud-credential-operator, name: policy-0, labels: {app: policy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: openshift-cloud-credential-operator, name: policy-1, labels: {app: policy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-1}
---
kind: MutatingWebhookConfiguration
metadata: {name: exempts-the-platform}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], resources: [pods], apiVersions: ["*"]}]
  failurePolicy: Ignore
  namespaceSelector: {matchExpressions: [{key: openshift.io/run-level, operator: DoesNotExist}]}
---
kind: MutatingWebhookConfiguration
metadata: {name: opt-in}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], resources: [pods], apiVersions: ["*"]}]
  failurePolicy: Ignore
  objectSelector: {matchLabels: {inject: "true"}}
---
kind: MutatingWebhookConfiguration
metadata: {name: pod-identity}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: openshift-cloud-credential-operator, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], resources: [pods], apiVersions: ["*"]}]
  failurePolicy: Ignore
---
kind: MutatingWebhookConfiguration
metadata: {name: node-identity}
webhooks:
- name: pod.network-node-identity.openshift.io
  clientConfig: {url: "https://127.0.0.1:9743"}
  rules: [{operations: [CREATE], apiGroups: [""], resources: [pods], apiVersions: ["*"]}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: users-workloads}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [CREATE, UPDATE], apiGroups: [apps], resources: [deployments], apiVersions: ["*"]}]
  namespaceSelector: {matchExpressions: [{key: openshift.io/run-level, operator: DoesNotExist}]}
---
kind: ValidatingWebhookConfiguration
metadata: {name: own-kinds}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: ["*"], apiGroups: [example.com], resources: ["*"], apiVersions: ["*"]}]
---
kind: ValidatingWebhookConfiguration
metadata: {name: lets-the-platform-through}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: policy, name: policy}}
  rules: [{operations: [UPDATE], apiGroups: [security.openshift.io], resources: [securitycontextconstraints], apiVersions: ["*"]}]
  matchConditions: [{name: users, expression: "!request.userInfo.username.startsWith('system:serviceaccount:openshift-')"}]
