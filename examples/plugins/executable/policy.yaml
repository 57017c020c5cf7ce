# flightgate pre --from ../cluster.yaml --config policy.yaml --only change-freeze
apiVersion: flightgate/v1
kind: Policy
plugins:
- id: change-freeze
  question: Is a change freeze in force, or about to begin?
  program: change_freeze.py
  objects:
    calendars: {kind: ConfigMap, namespace: change-management, name: freezes}
  reasons: {Frozen: block, FreezeNear: warn}
  parameters: {marginHours: "12"}
  timeout: 60s
