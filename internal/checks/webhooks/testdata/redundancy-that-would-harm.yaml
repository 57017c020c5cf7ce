kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 1, template: {metadata: {labels: {app: web}}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0}
---
kind: Service
metadata: {namespace: free, name: policy}
spec: {selector: {app: policy}}
---
kind: ReplicaSet
metadata: {namespace: free, name: policy}
spec: {replicas: 1, template: {metadata: {labels: {app: policy}}}}
---
kind: Pod
metadata: {namespace: free, name: policy-0, labels: {app: policy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-1}
---
kind: ValidatingWebhookConfiguration # want: warn LosesAllBackends "--replicas=2.*oc create poddisruptionbudget"
metadata: {name: free}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: free, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], resources: [pods], apiVersions: ["*"]}]
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}
---
kind: Service
metadata: {namespace: pinned, name: policy}
spec: {selector: {app: policy}}
---
kind: ReplicaSet
metadata: {namespace: pinned, name: policy}
spec: {replicas: 1, template: {metadata: {labels: {app: policy}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-1}}}}
---
kind: Pod
metadata: {namespace: pinned, name: policy-0, labels: {app: policy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-1, nodeSelector: {kubernetes.io/hostname: worker-1}}
---
kind: ValidatingWebhookConfiguration # want: warn LosesAllBackends "would stall the drain of worker-1, as the replacement fits nowhere"
metadata: {name: pinned}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: pinned, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], resources: [pods], apiVersions: ["*"]}]
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}
---
kind: Service
metadata: {namespace: stateful, name: policy}
spec: {selector: {app: policy}}
---
kind: ReplicaSet
metadata: {namespace: stateful, name: policy}
spec: {replicas: 1, template: {metadata: {labels: {app: policy}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}}
---
kind: Pod
metadata: {namespace: stateful, name: policy-0, labels: {app: policy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-1, volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
---
kind: ValidatingWebhookConfiguration # want: warn LosesAllBackends "would share the claim data"
metadata: {name: stateful}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: stateful, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], resources: [pods], apiVersions: ["*"]}]
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}
---
kind: Service
metadata: {namespace: budgeted, name: policy}
spec: {selector: {app: policy}}
---
kind: ReplicaSet
metadata: {namespace: budgeted, name: policy}
spec: {replicas: 1, template: {metadata: {labels: {app: policy}}}}
---
kind: Pod
metadata: {namespace: budgeted, name: policy-0, labels: {app: policy}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: policy}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: budgeted, name: policy}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: policy}}}
---
kind: ValidatingWebhookConfiguration # want: warn LosesAllBackends "oc edit poddisruptionbudget policy -n budgeted$"
metadata: {name: budgeted}
webhooks:
- name: hook.example.com
  clientConfig: {service: {namespace: budgeted, name: policy}}
  rules: [{operations: [CREATE], apiGroups: [""], resources: [pods], apiVersions: ["*"]}]
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}
