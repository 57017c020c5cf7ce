# Units that systemd refuses, or reads only in part.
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
    systemd:
      units:
      - name: crio.service # want: block UnitRefused "more than one ExecStart"
        dropins: [{name: 50-debug.conf, contents: "[Service]\nExecStart=/usr/bin/crio --log-level=debug\n"}]
      - name: chronyd.service
        dropins: [{name: 50-ipv4.conf, contents: "[Service]\nExecStart=\nExecStart=/usr/sbin/chronyd -4\n"}]
      - name: var-data.mount # want: block UnitRefused "not named after its Where"
        enabled: true
        contents: "[Mount]\nWhat=/dev/sdb\nWhere=/var/lib/data\n[Install]\nWantedBy=local-fs.target\n"
      - name: stamp.service # want: block UnitRefused "unknown specifier.*its line 2"
        enabled: true
        contents: "[Service]\nExecStart=/bin/date +%F\n[Install]\nWantedBy=multi-user.target\n"
      - name: spare.timer # want: warn UnitRefused "no valid trigger"
        contents: "[Timer]\nPersistent=true\n"
      - name: misspelt.service
        contents: "[Service]\nExecStart=/bin/true\nRestrat=always\n" # want: warn Ignored "Restrat.*write Restart"
