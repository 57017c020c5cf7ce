# An administrator's runc outlasts MCO's own.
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
metadata: {name: worker, labels: {pool: worker}} # want: block RuncRemoved "only crun.*machineconfig 50-site"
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
      - {path: /etc/crio/crio.conf.d/01-mc-defaultContainerRuntime, contents: {source: "data:,%5Bcrio.runtime%5D%0Adefault_runtime%20%3D%20%22runc%22%0A"}}
---
kind: MachineConfig
metadata: {name: 00-override-worker-generated-crio-default-container-runtime, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/crio/crio.conf.d/01-mc-defaultContainerRuntime, contents: {source: "data:,%5Bcrio.runtime%5D%0Adefault_runtime%20%3D%20%22runc%22%0A"}}
---
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/crio/crio.conf.d/00-site, contents: {source: "data:,%5Bcrio.runtime%5D%0Adefault_runtime%20%3D%20%22runc%22%0A"}}
---
kind: ConfigMap
metadata: {namespace: openshift-machine-config-operator, name: crio-default-container-runtime}
