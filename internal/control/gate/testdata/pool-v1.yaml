# A gate as format 1 stores it. Every later flightgate must read this.
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata:
  name: worker
  annotations:
    flightgate/gate: closed
    flightgate/gate-detail: '{"v":1,"owner":"rollout","by":"sre","reason":"held until the last hop of the upgrade","target":"rendered-worker-1","since":"2026-06-01T12:00:00Z","held":true,"paused":true}'
spec:
  paused: true
  configuration: {name: rendered-worker-1}
