# An edit takes away a program and a unit, and leaves the unit that needs them.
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
    storage:
      files: [{path: /usr/local/bin/agent, mode: 493, overwrite: true, contents: {source: "data:,a"}}]
    systemd:
      units:
      - {name: setup.service, contents: "[Service]\nExecStart=/bin/true"}
      - {name: agent.service, contents: "[Unit]\nRequires=setup.service\n[Service]\nExecStart=/bin/true"}
      - {name: report.service, contents: "[Service]\nExecStart=/usr/local/bin/agent"}
---
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files: [{path: /usr/local/bin/agent, mode: 493, overwrite: true, contents: {source: "data:,a"}}]
    systemd:
      units:
      - {name: setup.service, contents: "[Service]\nExecStart=/bin/true"}
      - {name: agent.service, contents: "[Unit]\nRequires=setup.service\n[Service]\nExecStart=/bin/true"}
      - {name: report.service, contents: "[Service]\nExecStart=/usr/local/bin/agent"}
---
# proposed
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    systemd:
      units:
      - name: agent.service # want: warn NoSuchUnit "requires setup.service, which the change removes"
        contents: "[Unit]\nRequires=setup.service\n[Service]\nExecStart=/bin/true"
      - name: report.service # want: warn NotShipped "which the change removes"
        contents: "[Service]\nExecStart=/usr/local/bin/agent"
