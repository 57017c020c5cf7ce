apiVersion: flightgate/v1
kind: Policy
strict: true
skip: [alerts]
thresholds:
  taintGrace: 1m
  csrGrace: 2m
  joinGrace: 3m
  notReadyGrace: 4m
  terminatingGrace: 90s
  rebootGrace: 1h30m
  rebootTime: 7m
impairmentTaints: [example.com/disk-failing]
cniDaemonSets: [calico-system/calico-node]
requireAlerts: true
severities:
  alerts: warn
  drain/BudgetExhausted: info
waivers:
- &legacy
  check: drain
  reason: BudgetExhausted
  namespace: legacy-*
  justification: Scaled down by hand in the window, für immer.
  expires: 2026-06-01
- <<: *legacy
  kind: Pod
  name: web-?
  node: worker-*
  labels: app in (web), !canary
  expires: 2026-07-01T18:00:00+02:00
rules:
- id: replicas
  for: Deployment
  with:
    schedules: {apiVersion: velero.io/v1, kind: Schedule, resource: schedules, namespace: backup}
  match: size(schedules) > 0
  require: |
    object.spec.replicas >= 2
  message: ${object.metadata.name} has one replica
  costLimit: 5000
plugins:
- id: freeze
  program: /usr/local/bin/freeze
  objects: {nodes: Node}
  reasons: {Frozen: block}
  parameters: {margin: 12}
  timeout: 10s
  outputLimit: 65536
