# A gate as format 1 stores it. Every later flightgate must read this.
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata:
  name: version
  annotations:
    flightgate/gate: open
    flightgate/gate-detail: '{"v":1,"by":"sre","reason":"the cure","target":"4.21.6","image":"registry.example.com/release@sha256:01","since":"2026-06-01T12:00:00Z","forcedUntil":"2026-06-01T13:00:00Z"}'
