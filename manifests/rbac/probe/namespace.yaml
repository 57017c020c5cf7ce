# The probe's pods use the host's network and file system, so they are kept apart from the Job.
apiVersion: v1
kind: Namespace
metadata:
  name: flightgate-probe
  labels:
    app.kubernetes.io/name: flightgate
    pod-security.kubernetes.io/enforce: privileged
    pod-security.kubernetes.io/audit: privileged
    pod-security.kubernetes.io/warn: privileged
    security.openshift.io/scc.podSecurityLabelSync: "false"
  annotations:
    openshift.io/node-selector: ""
