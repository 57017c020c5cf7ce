# run: pre --pool master
# status: pass
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: new}
---
kind: MachineConfigPool
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: m}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/kubernetes/cni/net.d/10-extra.conf, contents: {source: "data:,a"}}
      - {path: /etc/motd, contents: {source: "data:,a"}}
    systemd: {units: [{name: kubelet.service, contents: a}]}
---
kind: MachineConfig
metadata: {name: new}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/crio/crio.conf.d/99-pids, contents: {source: "data:,a"}}
      - {path: /etc/motd, contents: {source: "data:,b"}}
    systemd: {units: [{name: kubelet.service, contents: b}]}
