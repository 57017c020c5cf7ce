# A small cluster on which each example finds one thing.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-0
    annotations: {example.com/on-call: storage-team}
    creationTimestamp: "2026-01-05T09:00:00Z"
  status:
    conditions:
    - {type: Ready, status: "True", lastHeartbeatTime: "2026-06-01T12:00:00Z", lastTransitionTime: "2026-01-05T09:00:00Z"}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {namespace: shop, name: checkout, labels: {tier: critical}}
  spec: {replicas: 1}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {namespace: shop, name: catalog, labels: {tier: critical}}
  spec: {replicas: 3}
- apiVersion: v1
  kind: ConfigMap
  metadata: {namespace: change-management, name: freezes}
  data:
    summer-sale: 2026-05-30T00:00:00Z/2026-06-03T00:00:00Z
    year-end: 2026-12-20T00:00:00Z/2027-01-04T00:00:00Z
- apiVersion: velero.io/v1
  kind: Schedule
  metadata: {namespace: openshift-adp, name: nightly}
  status: {lastBackup: "2026-05-28T01:00:00Z"}
