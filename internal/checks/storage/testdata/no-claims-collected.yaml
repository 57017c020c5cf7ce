# missing: persistentvolumeclaims
# status: unknown
kind: Node
metadata: {name: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: uses-data}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
