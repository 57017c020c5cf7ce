# missing: machineconfigpools.machineconfiguration.openshift.io
# run: pre --pool worker
kind: Node # want: block NodeDegraded "worker-0 in pool worker is Degraded: unexpected on-disk state"
metadata:
  name: worker-0
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-worker-a
    machineconfiguration.openshift.io/desiredConfig: rendered-worker-a
    machineconfiguration.openshift.io/state: Degraded
    machineconfiguration.openshift.io/reason: unexpected on-disk state
---
kind: Node # want: warn NodeDegraded "pool infra-east is Unreconcilable"
metadata:
  name: infra-0
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-infra-east-a
    machineconfiguration.openshift.io/desiredConfig: rendered-infra-east-b
    machineconfiguration.openshift.io/state: Unreconcilable
---
kind: Node
metadata: {name: worker-1}
