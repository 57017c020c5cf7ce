# Content that the daemon or a program cannot read.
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
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/a, contents: {source: "https://files.example/a"}} # want: block Undecodable "fetches nothing"
      - {path: /etc/b, contents: {source: "data:,b", compression: gzip}} # want: block Undecodable "gzip"
      - {path: /etc/crio/crio.conf.d/50-a, contents: {source: "data:,%5Bcrio.runtime%5D%0Alog_level%20%3D%20debug%0A"}} # want: block RuntimeRefuses "not valid TOML .its line 2"
      - {path: /etc/crio/crio.conf.d/50-b, contents: {source: "data:,%5Bcrio.runtime%5D%0Adefault_runtime%20%3D%20%22kata%22%0A"}} # want: block RuntimeMissing "kata"
      - {path: /etc/containers/policy.json, contents: {source: "data:,%7B%22default%22%3A%5B%5D%2C%7D"}} # want: block RuntimeRefuses "not valid JSON"
      - {path: /etc/kubernetes/kubelet.conf, contents: {source: "data:,maxPods%3A%20%5B"}} # want: block KubeletRefuses "kubelet.conf"
      - {path: /etc/kubernetes/cni/net.d/00-a.conflist, contents: {source: "data:,%7B%22name%22%3A%22a%22%7D"}} # want: warn BrokenCNI "00-a.conflist"
      - {path: /etc/NetworkManager/system-connections/a.nmconnection, contents: {source: "data:,x"}} # want: warn ProfileIgnored "0644"
      - {path: /usr/local/bin/a.sh, contents: {source: "data:,%23%21/bin/sh%0A"}} # want: warn NotExecutable "is a script"
      - {path: /etc/sysctl.d/a.conf, contents: {source: "data:,net.ipv6.conf.all.disable_ipv6%20%3D%201%0A"}} # want: warn IPv6Disabled "disable_ipv6"
