# Files, a unit, a key and a kernel argument, all as they should be.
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
    passwd: {users: [{name: core, sshAuthorizedKeys: [ssh-ed25519 AAAA]}]}
    storage:
      files:
      - {path: /opt/site/a, contents: {source: "data:,x"}}
      - {path: /usr/local/bin/site.sh, mode: 0755, contents: {source: "data:,%23%21/bin/sh%0A"}}
      - {path: /usr/local/bin/sourced.sh, contents: {source: "data:,%23%21/bin/sh%0A"}}
      - {path: /etc/NetworkManager/system-connections/a.nmconnection, mode: 0600, contents: {source: "data:,x"}}
      - {path: /etc/crio/crio.conf.d/50-site, contents: {source: "data:,%5Bcrio.runtime%5D%0Apids_limit%20%3D%208192%0A"}}
    systemd:
      units:
      - {name: site.service, enabled: true, contents: "[Service]\nExecStartPre=/bin/sh /usr/local/bin/sourced.sh\nExecStart=/usr/local/bin/site.sh\n[Install]\nWantedBy=multi-user.target\n"}
  kernelArguments: [quiet]
  extensions: [usbguard]
---
# proposed
kind: MachineConfig
metadata: {name: 51-spec2, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 2.2.0}
    storage:
      files:
      - {path: /etc/motd, filesystem: root, mode: 420, contents: {source: "data:,x"}}
