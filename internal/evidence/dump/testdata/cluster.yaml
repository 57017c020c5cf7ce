apiVersion: v1
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata:
    name: version
  spec:
    clusterID: 11111111-2222-4333-8444-555555555555
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-05-01T00:00:00Z"
    labels:
      node-role.kubernetes.io/worker: ""
      node.openshift.io/os_id: rhcos
      ssd: "true"
    name: worker-1
    resourceVersion: "10"
  status:
    conditions:
    - lastHeartbeatTime: "2026-06-01T12:00:00Z"
      message: 'kubelet is posting ready status: a message that is long enough to
        be folded'
      status: "True"
      type: Ready
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      note: |
        items:
        - not an item
        ---
        Warning: not a warning, in Zürich
    deletionTimestamp: "2026-06-02T00:00:00Z"
    labels:
      app: web
    managedFields:
    - fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: kubelet
    name: web-1
    namespace: shop
  spec:
    containers:
    - image: registry.example.com/web:1
      name: web
      resources:
        requests:
          cpu: 100m
    nodeName: worker-1
- apiVersion: v1
  kind: Pod
  metadata:
    name: dns-1
    namespace: openshift-dns
  spec:
    containers:
    - name: dns
    nodeName: worker-1
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    name: web
    namespace: shop
  spec:
    minAvailable: 1
    selector:
      matchLabels:
        app: web
kind: List
metadata:
  resourceVersion: ""
