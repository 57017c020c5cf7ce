apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-05-01T00:00:00Z"
  name: shop
  resourceVersion: "10"
  uid: 11111111-2222-4333-8444-555555555555
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-05-01T00:00:00Z"
  name: worker-1
  resourceVersion: "10"
  uid: 11111111-2222-4333-8444-555555555555
spec: {}
status:
  conditions:
  - status: "True"
    type: Ready
  nodeInfo:
    kubeletVersion: v1.34.2
    systemUUID: ""
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-05-01T00:00:00Z"
  labels:
    app: web
  name: web-1
  namespace: shop
  resourceVersion: "10"
  uid: 11111111-2222-4333-8444-555555555555
spec:
  containers:
  - image: registry.example.com/web:1
    name: web
  nodeName: worker-1
status:
  conditions:
  - status: "True"
    type: Ready
  phase: Running
  qosClass: BestEffort
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  creationTimestamp: "2026-05-01T00:00:00Z"
  name: web
  namespace: shop
  resourceVersion: "10"
  uid: 11111111-2222-4333-8444-555555555555
spec:
  minAvailable: 1
  selector:
    matchLabels:
      app: web
status:
  currentHealthy: 1
  desiredHealthy: 1
  disruptionsAllowed: 0
  expectedPods: 1
