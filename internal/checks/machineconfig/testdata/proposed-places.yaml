# Files that nothing reads, and programs that nothing writes.
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.20.9}
  history: [{state: Completed, version: 4.20.9}]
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
      - {path: /etc/limits.d/60-files.conf, contents: {source: "data:,a"}} # want: warn NotRead "/etc/security/limits.d/60-files.conf"
      - {path: /etc/sysctl.d/60-site, contents: {source: "data:,a"}} # want: warn NotRead "60-site.conf"
      - {path: /etc/chrony/chrony.conf, contents: {source: "data:,a"}}
      - {path: /etc/openshift/kubelet.conf.d/50-site.conf, contents: {source: "data:,maxPods:%20-1"}} # want: warn NotRead "only from 4.21, and this is 4.20"
      - {path: /usr/local/bin/prepare-disk.sh, mode: 493, contents: {source: "data:,%23%21/bin/sh%0Ainstall%20/var/agent%20/usr/local/bin/agent%0A.%20/usr/local/bin/lib.sh"}}
      - {path: /usr/local/bin/lib.sh, contents: {source: "data:,%23%21/bin/sh"}}
    systemd:
      units:
      - name: prepare.service # want: warn NotShipped "there is /usr/local/bin/prepare-disk.sh"
        enabled: true
        contents: "[Service]\nExecStart=/usr/local/bin/prepare_disk.sh\n[Install]\nWantedBy=multi-user.target"
      - name: linked.service
        enabled: true
        contents: "[Service]\nExecStart=/var/usrlocal/bin/prepare-disk.sh\n[Install]\nWantedBy=multi-user.target"
      - name: agent.service
        enabled: true
        contents: "[Service]\nExecStart=/usr/local/bin/agent\n[Install]\nWantedBy=multi-user.target"
      - name: optional.service
        enabled: true
        contents: "[Service]\nExecStart=-/usr/local/bin/optional\n[Install]\nWantedBy=multi-user.target"
      - name: unpacked.service
        enabled: true
        contents: "[Service]\nExecStart=/usr/local/sbin/unpacked\nExecStartPre=/bin/tar -xf /var/a.tar -C /usr/local/sbin\n[Install]\nWantedBy=multi-user.target"
      - name: clock.service
        enabled: true
        contents: "[Service]\nExecStart=/usr/sbin/chronyd -f /etc/chrony/chrony.conf\n[Install]\nWantedBy=multi-user.target"
      - name: probed.service
        enabled: true
        contents: "[Service]\nExecStart=/usr/local/libexec/probed\n[Install]\nWantedBy=multi-user.target"
---
kind: NodeFacts
metadata: {name: worker-0}
host:
  format: 1
  directories: {/: {directories: usr}, /usr: {directories: local}, /usr/local: {directories: libexec}, /usr/local/libexec: {programs: probed}}
