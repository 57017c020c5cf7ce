kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: LimitRange
metadata: {namespace: capped, name: limits}
spec: {limits: [{type: Container, max: {memory: 1Gi}, default: {memory: 512Mi}}]}
---
kind: ReplicaSet
metadata: {namespace: capped, name: large}
spec: {replicas: 2, template: {metadata: {labels: {app: large}}, spec: {containers: [{name: app, resources: {limits: {memory: 2Gi}, requests: {memory: 1Gi}}}]}}}
---
kind: Pod
metadata: {namespace: capped, name: large-0, labels: {app: large}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: large}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {limits: {memory: 2Gi}, requests: {memory: 1Gi}}}]}
---
kind: Pod # want: block ReplacementRefused "at most 1Gi memory, and container app has a limit of 2Gi.*/spec/limits/0/max/memory.*2Gi"
metadata: {namespace: capped, name: large-1, labels: {app: large}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: large}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {limits: {memory: 2Gi}, requests: {memory: 1Gi}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: capped, name: large}
spec: {minAvailable: 1, selector: {matchLabels: {app: large}}}
---
kind: ReplicaSet
metadata: {namespace: capped, name: exact}
spec: {replicas: 2, template: {metadata: {labels: {app: exact}}, spec: {containers: [{name: app, resources: {limits: {memory: 1Gi}, requests: {memory: 1Gi}}}]}}}
---
kind: Pod
metadata: {namespace: capped, name: exact-0, labels: {app: exact}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: exact}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {limits: {memory: 1Gi}, requests: {memory: 1Gi}}}]}
---
kind: Pod
metadata: {namespace: capped, name: exact-1, labels: {app: exact}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: exact}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {limits: {memory: 1Gi}, requests: {memory: 1Gi}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: capped, name: exact}
spec: {minAvailable: 1, selector: {matchLabels: {app: exact}}}
---
# It runs with an earlier default, and would get that of today.
kind: ReplicaSet
metadata: {namespace: capped, name: defaulted}
spec: {replicas: 2, template: {metadata: {labels: {app: defaulted}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: capped, name: defaulted-0, labels: {app: defaulted}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: defaulted}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {limits: {memory: 2Gi}, requests: {memory: 2Gi}}}]}
---
kind: Pod
metadata: {namespace: capped, name: defaulted-1, labels: {app: defaulted}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: defaulted}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {limits: {memory: 2Gi}, requests: {memory: 2Gi}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: capped, name: defaulted}
spec: {minAvailable: 1, selector: {matchLabels: {app: defaulted}}}
---
# A webhook resizes it.
kind: ReplicaSet
metadata: {namespace: capped, name: clamped}
spec: {replicas: 2, template: {metadata: {labels: {app: clamped}}, spec: {containers: [{name: app, resources: {limits: {memory: 2Gi}}}]}}}
---
kind: Pod
metadata: {namespace: capped, name: clamped-0, labels: {app: clamped}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: clamped}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {limits: {memory: 1Gi}}}]}
---
kind: Pod
metadata: {namespace: capped, name: clamped-1, labels: {app: clamped}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: clamped}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {limits: {memory: 1Gi}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: capped, name: clamped}
spec: {minAvailable: 1, selector: {matchLabels: {app: clamped}}}
---
kind: ReplicaSet
metadata: {namespace: capped, name: requests}
spec: {replicas: 2, template: {metadata: {labels: {app: requests}}, spec: {containers: [{name: app, resources: {requests: {memory: 768Mi}}}]}}}
---
kind: Pod
metadata: {namespace: capped, name: requests-0, labels: {app: requests}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: requests}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {memory: 768Mi}}}]}
---
kind: Pod # want: block ReplacementRefused "a limit of 512Mi memory, which is below its request of 768Mi"
metadata: {namespace: capped, name: requests-1, labels: {app: requests}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: requests}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {requests: {memory: 768Mi}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: capped, name: requests}
spec: {minAvailable: 1, selector: {matchLabels: {app: requests}}}
---
kind: LimitRange
metadata: {namespace: whole, name: limits}
spec: {limits: [{type: Pod, max: {cpu: 1}}]}
---
kind: ReplicaSet
metadata: {namespace: whole, name: sum}
spec: {replicas: 2, template: {metadata: {labels: {app: sum}}, spec: {containers: [{name: a, resources: {limits: {cpu: 600m}}}, {name: b, resources: {limits: {cpu: 600m}}}]}}}
---
kind: Pod
metadata: {namespace: whole, name: sum-0, labels: {app: sum}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: sum}]}
spec: {nodeName: worker-0, containers: [{name: a, resources: {limits: {cpu: 600m}}}, {name: b, resources: {limits: {cpu: 600m}}}]}
---
kind: Pod # want: block ReplacementRefused "the pod has a limit of 1200m"
metadata: {namespace: whole, name: sum-1, labels: {app: sum}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: sum}]}
spec: {nodeName: worker-1, containers: [{name: a, resources: {limits: {cpu: 600m}}}, {name: b, resources: {limits: {cpu: 600m}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: whole, name: sum}
spec: {minAvailable: 1, selector: {matchLabels: {app: sum}}}
---
kind: ReplicaSet
metadata: {namespace: whole, name: unlimited}
spec: {replicas: 2, template: {metadata: {labels: {app: unlimited}}, spec: {containers: [{name: app}]}}}
---
kind: Pod
metadata: {namespace: whole, name: unlimited-0, labels: {app: unlimited}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: unlimited}]}
spec: {nodeName: worker-0, containers: [{name: app}]}
---
kind: Pod # want: block ReplacementRefused "the pod has no limit"
metadata: {namespace: whole, name: unlimited-1, labels: {app: unlimited}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: unlimited}]}
spec: {nodeName: worker-1, containers: [{name: app}]}
---
kind: PodDisruptionBudget
metadata: {namespace: whole, name: unlimited}
spec: {minAvailable: 1, selector: {matchLabels: {app: unlimited}}}
---
kind: LimitRange
metadata: {namespace: shaped, name: limits}
spec: {limits: [{type: Container, min: {cpu: 100m}, maxLimitRequestRatio: {cpu: 2}}]}
---
kind: ReplicaSet
metadata: {namespace: shaped, name: small}
spec: {replicas: 2, template: {metadata: {labels: {app: small}}, spec: {containers: [{name: app, resources: {requests: {cpu: 50m}, limits: {cpu: 100m}}}]}}}
---
kind: Pod
metadata: {namespace: shaped, name: small-0, labels: {app: small}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: small}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 50m}, limits: {cpu: 100m}}}]}
---
kind: Pod # want: block ReplacementRefused "at least 100m cpu"
metadata: {namespace: shaped, name: small-1, labels: {app: small}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: small}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {requests: {cpu: 50m}, limits: {cpu: 100m}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shaped, name: small}
spec: {minAvailable: 1, selector: {matchLabels: {app: small}}}
---
kind: ReplicaSet
metadata: {namespace: shaped, name: bursts}
spec: {replicas: 2, template: {metadata: {labels: {app: bursts}}, spec: {containers: [{name: app, resources: {requests: {cpu: 100m}, limits: {cpu: 300m}}}]}}}
---
kind: Pod
metadata: {namespace: shaped, name: bursts-0, labels: {app: bursts}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: bursts}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 100m}, limits: {cpu: 300m}}}]}
---
kind: Pod # want: block ReplacementRefused "at most 2 times the request"
metadata: {namespace: shaped, name: bursts-1, labels: {app: bursts}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: bursts}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {requests: {cpu: 100m}, limits: {cpu: 300m}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shaped, name: bursts}
spec: {minAvailable: 1, selector: {matchLabels: {app: bursts}}}
---
kind: ReplicaSet
metadata: {namespace: shaped, name: fine}
spec: {replicas: 2, template: {metadata: {labels: {app: fine}}, spec: {containers: [{name: app, resources: {requests: {cpu: 100m}, limits: {cpu: 200m}}}]}}}
---
kind: Pod
metadata: {namespace: shaped, name: fine-0, labels: {app: fine}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: fine}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 100m}, limits: {cpu: 200m}}}]}
---
kind: Pod
metadata: {namespace: shaped, name: fine-1, labels: {app: fine}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: fine}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {requests: {cpu: 100m}, limits: {cpu: 200m}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shaped, name: fine}
spec: {minAvailable: 1, selector: {matchLabels: {app: fine}}}
