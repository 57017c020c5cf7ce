apiVersion: v1
kind: Namespace
metadata:
  name: flightgate
  labels:
    app.kubernetes.io/name: flightgate
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/audit: restricted
    pod-security.kubernetes.io/warn: restricted
    security.openshift.io/scc.podSecurityLabelSync: "false"
  annotations:
    # The cluster's default node selector would keep the pods on the very workers that roll.
    openshift.io/node-selector: ""
