# The same upgrade on crun.
# run: pre --to 4.20.0-okd-scos.0
kind: ClusterVersion
metadata: {name: version}
status:
  conditions: [{type: RetrievedUpdates, status: "True"}]
  desired: {version: 4.19.0-okd-scos.19}
  availableUpdates: [{version: 4.20.0-okd-scos.0}]
---
kind: Network
metadata: {name: cluster}
---
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: "", kubernetes.io/arch: amd64}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker]}]}
  configuration: {name: old}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/a, contents: {source: "data:,x"}}
---
kind: MachineConfig
metadata: {name: 00-override-worker-generated-crio, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/a, contents: {source: "data:,x"}}
