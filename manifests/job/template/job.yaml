apiVersion: batch/v1
kind: Job
metadata:
  name: flightgate-pre
  namespace: flightgate
  labels: {app.kubernetes.io/name: flightgate}
spec:
  activeDeadlineSeconds: 1800
  # Exit 3, incomplete, is tried again this often.
  backoffLimit: 6
  podFailurePolicy:
    rules:
    # First, so that a pod evicted by the rollout is replaced whatever it exits with, and is not counted.
    - action: Ignore
      onPodConditions: [{type: DisruptionTarget, status: "True"}]
    # A no-go and a wrong call are final.
    - action: FailJob
      onExitCodes: {containerName: flightgate, operator: In, values: [1, 2]}
  template:
    metadata:
      labels: {app.kubernetes.io/name: flightgate}
      annotations:
        # Name another pool with commonAnnotations in your kustomization.
        flightgate/pool: worker
        openshift.io/required-scc: restricted-v2
    spec:
      serviceAccountName: flightgate-gate
      restartPolicy: Never
      terminationGracePeriodSeconds: 60
      enableServiceLinks: false
      nodeSelector: {kubernetes.io/os: linux}
      # Masters do not roll with the workers. No other taint is tolerated, or the pod would return to a node that is draining.
      tolerations:
      - {key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule}
      - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            preference:
              matchExpressions: [{key: node-role.kubernetes.io/worker, operator: DoesNotExist}]
      # No user or group is named: OpenShift assigns them, and elsewhere the image's apply.
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: flightgate
        image: localhost/flightgate
        args:
        - pre
        - --pool=$(POOL)
        - --gate
        - --store=pre-$(POOL)
        - --termination-log=/dev/termination-log
        env:
        - name: POOL
          valueFrom: {fieldRef: {fieldPath: "metadata.annotations['flightgate/pool']"}}
        # With these two, --probe finds the image that this pod runs.
        - name: POD_NAME
          valueFrom: {fieldRef: {fieldPath: metadata.name}}
        - name: POD_NAMESPACE
          valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
        # The collector then works harder, before the kernel would end the process.
        - name: GOMEMLIMIT
          valueFrom: {resourceFieldRef: {resource: limits.memory}}
        # Sized for 500 nodes. For a larger cluster, see docs/tasks/job.md.
        resources:
          requests: {cpu: 100m, memory: 256Mi}
          limits: {memory: 2Gi}
        terminationMessagePolicy: FallbackToLogsOnError
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
