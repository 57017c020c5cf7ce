apiVersion: batch/v1
kind: CronJob
metadata:
  name: flightgate-nightly
  namespace: flightgate
  labels: {app.kubernetes.io/name: flightgate}
spec:
  schedule: 17 3 * * *
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 3600
  successfulJobsHistoryLimit: 1
  failedJobsHistoryLimit: 1
  jobTemplate:
    spec: {}
