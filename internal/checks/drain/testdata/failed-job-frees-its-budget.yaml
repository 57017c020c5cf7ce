# A Job that fails has its other pods deleted by its controller, so nothing is left to hold worker-1.
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: Job
metadata: {namespace: shop, name: no-retry}
spec: {backoffLimit: 0, template: {metadata: {labels: {app: no-retry}}}}
---
kind: Pod
metadata: {namespace: shop, name: no-retry-0, labels: {app: no-retry}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: no-retry}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: no-retry-1, labels: {app: no-retry}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: no-retry}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: no-retry}
spec: {minAvailable: 1, selector: {matchLabels: {app: no-retry}}}
