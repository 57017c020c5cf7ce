# Two idle workers. With --complete, every check passes or is skipped.
apiVersion: v1
kind: List
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version}
  spec: {clusterID: 11111111-1111-4111-8111-111111111111, channel: stable-4.21}
  status:
    desired: {version: 4.21.5}
    history: [{version: 4.21.5, state: Completed}]
    availableUpdates: [{version: 4.21.6}]
    conditions: [{type: RetrievedUpdates, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-0
    labels: &labels {hypershift.openshift.io/nodePool: worker, kubernetes.io/os: linux}
    creationTimestamp: "2026-01-05T09:00:00Z"
  status: &ready
    allocatable: {cpu: "8", memory: 32Gi, pods: "250"}
    nodeInfo: {kubeletVersion: v1.34.2}
    conditions:
    - {type: Ready, status: "True", lastHeartbeatTime: "2026-06-01T12:00:00Z", lastTransitionTime: "2026-01-05T09:00:00Z"}
- apiVersion: v1
  kind: Node
  metadata: {name: worker-1, labels: *labels, creationTimestamp: "2026-01-05T09:00:00Z"}
  status: *ready
