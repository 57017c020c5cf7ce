apiVersion: v1
kind: Service
metadata:
  name: flightgate-guard
  namespace: flightgate
  labels: {app.kubernetes.io/name: flightgate, app.kubernetes.io/component: guard}
spec:
  selector: {app.kubernetes.io/name: flightgate, app.kubernetes.io/component: guard}
  ports: [{name: http, port: 8080, targetPort: http}]
