kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: Namespace
metadata: {name: enforced, labels: {pod-security.kubernetes.io/enforce: baseline}}
---
kind: ReplicaSet
metadata: {namespace: enforced, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, securityContext: {privileged: true}}]}}}
---
kind: Pod
metadata: {namespace: enforced, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, securityContext: {privileged: true}}]}
---
kind: Pod # want: block ReplacementRefused "Make ReplicaSet enforced/web comply: .*privileged=true.*oc edit replicaset web -n enforced$"
metadata: {namespace: enforced, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app, securityContext: {privileged: true}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: enforced, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
kind: ReplicaSet
metadata: {namespace: enforced, name: plain}
spec: {replicas: 2, template: {metadata: {labels: {app: plain}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: enforced, name: plain-0, labels: {app: plain}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: plain}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod
metadata: {namespace: enforced, name: plain-1, labels: {app: plain}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: plain}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: enforced, name: plain}
spec: {minAvailable: 1, selector: {matchLabels: {app: plain}}}
---
kind: Namespace
metadata: {name: warned, labels: {pod-security.kubernetes.io/warn: restricted, pod-security.kubernetes.io/audit: restricted}}
---
kind: ReplicaSet
metadata: {namespace: warned, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, securityContext: {privileged: true}}]}}}
---
kind: Pod
metadata: {namespace: warned, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, securityContext: {privileged: true}}]}
---
kind: Pod
metadata: {namespace: warned, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, containers: [{name: app, securityContext: {privileged: true}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: warned, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
# The template says nothing of security, and an SCC fills in each new pod as it did these.
kind: Namespace
metadata: {name: restricted, labels: {pod-security.kubernetes.io/enforce: restricted}}
---
kind: ReplicaSet
metadata: {namespace: restricted, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: restricted, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}, containers: [{name: app, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}
---
kind: Pod
metadata: {namespace: restricted, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-1, securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}, containers: [{name: app, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: restricted, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
