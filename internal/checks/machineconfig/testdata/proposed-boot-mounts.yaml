# A service waits for the local mounts unless it says otherwise.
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
    systemd:
      units:
      - name: format-a.service # want: warn OrderingCycle "sysinit.target after local-fs.target after var-a.mount after format-a.service"
        enabled: true
        contents: "[Unit]\nBefore=var-a.mount\n[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target"
      - name: var-a.mount
        enabled: true
        contents: "[Mount]\nWhat=/dev/sdb\nWhere=/var/a\n[Install]\nWantedBy=local-fs.target"
      - name: format-b.service
        enabled: true
        contents: "[Unit]\nDefaultDependencies=no\nBefore=var-b.mount\n[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=var-b.mount"
      - name: var-b.mount
        enabled: true
        contents: "[Mount]\nWhat=/dev/sdb\nWhere=/var/b\n[Install]\nWantedBy=local-fs.target"
      - name: format-cd.service
        enabled: true
        contents: "[Unit]\nBefore=var-c.mount var-d.mount\n[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target"
      - name: var-c.mount
        enabled: true
        contents: "[Mount]\nWhat=/dev/sdb\nWhere=/var/c\nOptions=nofail\n[Install]\nWantedBy=local-fs.target"
      - name: var-d.mount
        enabled: true
        contents: "[Mount]\nWhat=/dev/sdb\nWhere=/var/d\nType=nfs\n[Install]\nWantedBy=local-fs.target"
