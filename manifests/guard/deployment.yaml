apiVersion: apps/v1
kind: Deployment
metadata:
  name: flightgate-guard
  namespace: flightgate
  labels: {app.kubernetes.io/name: flightgate, app.kubernetes.io/component: guard}
spec:
  # One leads, by a Lease. There is no disruption budget: the guard must never hold up a drain.
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: flightgate, app.kubernetes.io/component: guard}
  template:
    metadata:
      labels: {app.kubernetes.io/name: flightgate, app.kubernetes.io/component: guard}
      annotations: {openshift.io/required-scc: restricted-v2}
    spec:
      serviceAccountName: flightgate-rollout
      terminationGracePeriodSeconds: 60
      enableServiceLinks: false
      nodeSelector: {kubernetes.io/os: linux}
      tolerations:
      - {key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule}
      - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            preference:
              matchExpressions: [{key: node-role.kubernetes.io/worker, operator: DoesNotExist}]
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app.kubernetes.io/name: flightgate, app.kubernetes.io/component: guard}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: flightgate
        image: localhost/flightgate
        args: [guard, "--listen=:8080"]
        env:
        - name: POD_NAME
          valueFrom: {fieldRef: {fieldPath: metadata.name}}
        - name: POD_NAMESPACE
          valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
        # The collector then works harder, before the kernel would end the process.
        - name: GOMEMLIMIT
          valueFrom: {resourceFieldRef: {resource: limits.memory}}
        ports: [{name: http, containerPort: 8080}]
        readinessProbe:
          httpGet: {path: /readyz, port: http}
          timeoutSeconds: 5
        livenessProbe:
          httpGet: {path: /healthz, port: http}
          timeoutSeconds: 5
          failureThreshold: 6
        resources:
          requests: {cpu: 10m, memory: 320Mi}
          limits: {memory: 2Gi}
        terminationMessagePolicy: FallbackToLogsOnError
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
