# A new KubeletConfig and a CRI-O drop-in ride along with the release.
kind: MachineConfigPool
# want: info PendingChange
# want: warn ChangesCRIO "worker: /etc/crio/crio.conf.d/99-pids\n"
# want: warn ChangesKubelet "worker: /etc/kubernetes/kubelet.conf\n"
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: new, source: [{name: 99-worker-generated-kubelet}]}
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
      - {path: /etc/crio/crio.conf.d/99-pids, contents: {source: "data:,%5Bcrio.runtime%5D"}}
    systemd: {units: [{name: kubelet.service, contents: b}, {name: ovs-configuration.service, contents: b}]}
---
kind: MachineConfig
metadata: {name: 99-worker-generated-kubelet, creationTimestamp: 1h ago, ownerReferences: [{kind: KubeletConfig, name: max-pods}]}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/kubernetes/kubelet.conf, contents: {source: "data:,b"}}
    systemd: {units: []}
