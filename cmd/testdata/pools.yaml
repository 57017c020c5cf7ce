# One idle worker in a pool that has rendered a time server.
apiVersion: v1
kind: List
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version}
  status: {desired: {version: 4.21.5}, history: [{version: 4.21.5, state: Completed}]}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-0
    labels: {node-role.kubernetes.io/worker: "", kubernetes.io/os: linux}
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-worker-1
      machineconfiguration.openshift.io/desiredConfig: rendered-worker-1
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: "2026-01-05T09:00:00Z"
  status:
    allocatable: {cpu: "8", memory: 32Gi, pods: "250"}
    nodeInfo: {kubeletVersion: v1.34.2}
    conditions:
    - {type: Ready, status: "True", lastHeartbeatTime: "2026-06-01T12:00:00Z", lastTransitionTime: "2026-01-05T09:00:00Z"}
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker}
  spec:
    nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
    machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
    configuration: {name: rendered-worker-1}
  status: {configuration: {name: rendered-worker-1}, machineCount: 1, updatedMachineCount: 1, readyMachineCount: 1}
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata: {name: rendered-worker-1}
  spec:
    config:
      ignition: {version: 3.4.0}
      storage:
        files:
        - {path: /etc/chrony.conf, mode: 420, overwrite: true, contents: {source: "data:,pool%20pool.example.org%20iburst%0Amakestep%201.0%203%0A"}}
