# What only an installation can apply.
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
---
# proposed
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  fips: true # want: block Irreconcilable "fips"
  config:
    ignition: {version: 3.4.0}
    storage:
      links: [{path: /etc/localtime, target: /usr/share/zoneinfo/UTC}] # want: block Irreconcilable "storage.links.*tmpfiles"
      files:
      - {path: /etc/hosts, contents: {source: "data:,a"}, append: [{source: "data:,b"}]} # want: block Irreconcilable "append to /etc/hosts"
      - {path: /run/machine-config-daemon-force, contents: {source: "data:,x"}} # want: block Irreconcilable "force"
