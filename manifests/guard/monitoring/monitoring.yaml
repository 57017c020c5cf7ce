apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: flightgate-guard
  namespace: flightgate
  labels: {app.kubernetes.io/name: flightgate}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: flightgate, app.kubernetes.io/component: guard}
  endpoints: [{port: http}]
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: flightgate-guard
  namespace: flightgate
  labels: {app.kubernetes.io/name: flightgate}
spec:
  groups:
  - name: flightgate-guard
    rules:
    - alert: FlightgateChangeHeld
      expr: max by (pool) (flightgate_guard_change_held_seconds) > 86400
      labels: {severity: warning}
      annotations:
        summary: A change has waited at a pool's gate for more than a day.
        description: See why with `flightgate gate status --pool {{ $labels.pool }}`.
    - alert: FlightgateGuardDown
      expr: absent(flightgate_guard_leader == 1)
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: No guard is leading, so guarded pools stay paused.
        description: See `oc logs -n flightgate deployment/flightgate-guard`.
