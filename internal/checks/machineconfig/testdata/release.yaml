# The release alone changes CRI-O, the kubelet and Open vSwitch. The administrator's drop-in for the kubelet is old.
kind: MachineConfigPool
# want: info PendingChange
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: new, source: [{name: 01-worker-kubelet}, {name: 50-site}]}
status:
  configuration: {name: old}
---
kind: Node
metadata:
  name: w-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfig
metadata: {name: old, annotations: {machineconfiguration.openshift.io/release-image-version: 4.21.4}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/crio/crio.conf.d/00-default, contents: {source: "data:,a"}}
      - {path: /etc/kubernetes/kubelet.conf, contents: {source: "data:,a"}}
    systemd: {units: [{name: kubelet.service, contents: a}, {name: ovs-configuration.service, contents: a}]}
---
kind: MachineConfig
metadata: {name: new, annotations: {machineconfiguration.openshift.io/release-image-version: 4.21.5}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/crio/crio.conf.d/00-default, contents: {source: "data:,b"}}
      - {path: /etc/kubernetes/kubelet.conf, contents: {source: "data:,b"}}
    systemd: {units: [{name: kubelet.service, contents: b}, {name: ovs-configuration.service, contents: b}]}
---
kind: MachineConfig
metadata: {name: 01-worker-kubelet}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/kubernetes/kubelet.conf, contents: {source: "data:,b"}}
    systemd: {units: [{name: kubelet.service, contents: b}]}
---
kind: MachineConfig
metadata: {name: 50-site}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/motd, contents: {source: "data:,a"}}
    systemd: {units: [{name: kubelet.service, contents: a}]}
