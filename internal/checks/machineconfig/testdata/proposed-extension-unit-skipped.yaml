# From 4.20.8 the daemon passes over a unit that it does not find.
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
  extensions: [ipsec]
---
# proposed
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    systemd:
      units:
      - {name: usbguard.service, enabled: true} # want: warn UnitBeforeExtension "before the same update installs its extension usbguard, so the unit would stay disabled"
      - {name: ipsec.service, enabled: true}
      - {name: sysstat.service, enabled: true} # want: warn UnitBeforeExtension "does not have its extension sysstat"
  extensions: [usbguard]
