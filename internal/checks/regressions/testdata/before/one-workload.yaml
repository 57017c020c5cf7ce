kind: Node
metadata: {name: worker-0}
---
kind: Deployment
metadata: {namespace: shop, name: web}
spec: {replicas: 3}
status: {readyReplicas: 3}
