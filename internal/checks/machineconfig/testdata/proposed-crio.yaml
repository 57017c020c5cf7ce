# CRI-O's files are judged together, and by the cluster's release.
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.18.9}
  history: [{state: Completed, version: 4.18.9}]
---
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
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
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/crio/crio.conf.d/50-ulimit, contents: {source: "data:,%5Bcrio.runtime%5D%0Adefault_ulimits=%5B%22nofile:1:1%22%5D"}} # want: block RuntimeRefuses "default_ulimits"
      - {path: /etc/crio/crio.conf.d/50-replaced, contents: {source: "data:,%5Bcrio.runtime%5D%0Alog_size_max=1"}}
      - {path: /etc/crio/crio.conf.d/60-replaces, contents: {source: "data:,%5Bcrio.runtime%5D%0Alog_size_max=-1"}}
      - {path: /etc/crio/crio.conf.d/50-newer, contents: {source: "data:,%5Bcrio.image%5D%0Ashort_name_mode=%22off%22"}} # want: warn Ignored "this release ignores it"
      - {path: /etc/crio/crio.conf.d/50-crun, contents: {source: "data:,%5Bcrio.runtime.runtimes.crun%5D%0Aallowed_annotations=%5B%22devices.crio.io%22%5D"}} # want: block RuntimeRefuses "only from 4.22"
      - {path: /etc/crio/crio.conf.d/50-kata, contents: {source: "data:,%5Bcrio.runtime.runtimes.kata%5D%0Aruntime_type=%22vm%22%0Aruntime_path=%22/usr/bin/kata%22"}} # want: warn HandlerDropped "drop the runtime kata"
      - {path: /etc/crio/crio.conf.d/50-shared, contents: {source: "data:,%5Bcrio.runtime.runtimes.fast%5D%0Aallowed_annotations=%5B%22cpu-shared.crio.io%22%5D"}}
---
# proposed
kind: ContainerRuntimeConfig
metadata: {name: site}
spec:
  machineConfigPoolSelector: {matchLabels: {pool: worker}}
  containerRuntimeConfig:
    overlaySize: 10Gi # want: block RuntimeRefuses "10G or 10GiB"
