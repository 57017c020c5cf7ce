apiVersion: v1
kind: Pod
metadata:
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:apiVersion: {}
      f:kind: {}
      f:metadata:
        f:annotations:
          f:k8s.ovn.org/pod-networks: {}
          f:openshift.io/scc: {}
        f:creationTimestamp: {}
        f:generateName: {}
        f:labels:
          f:app: {}
          f:app.kubernetes.io/managed-by: {}
          f:app.kubernetes.io/part-of: {}
          f:k8s-app: {}
        f:name: {}
        f:namespace: {}
        f:ownerReferences:
          k:{"name":"machine-config-daemon"}:
            f:apiVersion: {}
            f:blockOwnerDeletion: {}
            f:controller: {}
            f:kind: {}
            f:name: {}
            f:uid: {}
        f:resourceVersion: {}
        f:uid: {}
      f:spec:
        f:containers:
          k:{"name":"machine-config-daemon"}:
            f:env:
              k:{"name":"DATABASE_URL"}:
                f:name: {}
                f:value: {}
              k:{"name":"LOG_LEVEL"}:
                f:name: {}
                f:value: {}
              k:{"name":"SERVICE_NAME"}:
                f:name: {}
                f:value: {}
            f:image: {}
            f:imagePullPolicy: {}
            f:livenessProbe:
              f:failureThreshold: {}
              f:httpGet:
                f:path: {}
                f:port: {}
                f:scheme: {}
              f:periodSeconds: {}
              f:successThreshold: {}
              f:timeoutSeconds: {}
            f:name: {}
            f:ports:
              k:{"name":"http"}:
                f:containerPort: {}
                f:name: {}
                f:protocol: {}
            f:readinessProbe:
              f:failureThreshold: {}
              f:httpGet:
                f:path: {}
                f:port: {}
                f:scheme: {}
              f:periodSeconds: {}
              f:successThreshold: {}
              f:timeoutSeconds: {}
            f:resources:
              f:limits:
                f:memory: {}
              f:requests:
                f:cpu: {}
                f:memory: {}
            f:securityContext:
              f:allowPrivilegeEscalation: {}
              f:capabilities:
                f:drop: {}
            f:terminationMessagePath: {}
            f:terminationMessagePolicy: {}
            f:volumeMounts:
              k:{"name":"config"}:
                f:mountPath: {}
                f:name: {}
              k:{"name":"kube-api-access-6b86b"}:
                f:mountPath: {}
                f:name: {}
                f:readOnly: {}
        f:dnsPolicy: {}
        f:enableServiceLinks: {}
        f:hostNetwork: {}
        f:nodeName: {}
        f:preemptionPolicy: {}
        f:priority: {}
        f:restartPolicy: {}
        f:schedulerName: {}
        f:securityContext:
          f:runAsNonRoot: {}
          f:seccompProfile:
            f:type: {}
        f:serviceAccount: {}
        f:serviceAccountName: {}
        f:terminationGracePeriodSeconds: {}
        f:tolerations: {}
        f:volumes:
          k:{"name":"config"}:
            f:configMap:
              f:defaultMode: {}
              f:name: {}
            f:name: {}
          k:{"name":"kube-api-access-6b86b"}:
            f:name: {}
            f:projected:
              f:defaultMode: {}
              f:sources: {}
      f:status:
        f:conditions:
          k:{"name":"ContainersReady"}:
            f:lastProbeTime: {}
            f:lastTransitionTime: {}
            f:status: {}
            f:type: {}
          k:{"name":"Initialized"}:
            f:lastProbeTime: {}
            f:lastTransitionTime: {}
            f:status: {}
            f:type: {}
          k:{"name":"PodReadyToStartContainers"}:
            f:lastProbeTime: {}
            f:lastTransitionTime: {}
            f:status: {}
            f:type: {}
          k:{"name":"PodScheduled"}:
            f:lastProbeTime: {}
            f:lastTransitionTime: {}
            f:status: {}
            f:type: {}
          k:{"name":"Ready"}:
            f:lastProbeTime: {}
            f:lastTransitionTime: {}
            f:status: {}
            f:type: {}
        f:containerStatuses:
          k:{"name":"machine-config-daemon"}:
            f:allocatedResources:
              f:cpu: {}
              f:memory: {}
            f:containerID: {}
            f:image: {}
            f:imageID: {}
            f:lastState: {}
            f:name: {}
            f:ready: {}
            f:resources:
              f:limits:
                f:memory: {}
              f:requests:
                f:cpu: {}
                f:memory: {}
            f:restartCount: {}
            f:started: {}
            f:state:
              f:running:
                f:startedAt: {}
        f:hostIP: {}
        f:hostIPs: {}
        f:phase: {}
        f:podIP: {}
        f:podIPs: {}
        f:qosClass: {}
        f:startTime: {}
    manager: controller
    operation: Update
  creationTimestamp: "2026-11-25T13:45:41Z"
  name: service-0-7b558f58f9-d029fa3a
  namespace: team-0
  resourceVersion: "1"
  uid: 018b2b9a-b45f-e4ce-c86e-ebd5f7a7d988
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: service-0-7b558f58f9
    uid: 474cbda8-1bfa-e9e3-ee87-25864e61eda2
  annotations:
    k8s.ovn.org/pod-networks: '{"default":{"ip_addresses":["172.16.0.61/23"],"mac_address":"0a:58:0a:80:02:1c","gateway_ips":["10.128.2.1"],"role":"primary"}}'
    openshift.io/scc: restricted-v2
  generateName: service-0-7b558f58f9-
  labels:
    app: service-0
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/part-of: team-0
    k8s-app: service-0
spec:
  containers:
  - env:
    - name: SERVICE_NAME
      value: service-0
    - name: DATABASE_URL
      value: postgres://db.team-0.svc:5432/service-0
    - name: LOG_LEVEL
      value: info
    image: registry.example.com/team-0/service-0:1.4.2
    imagePullPolicy: IfNotPresent
    livenessProbe:
      failureThreshold: 3
      httpGet:
        path: /healthz
        port: 8080
        scheme: HTTP
      periodSeconds: 10
      successThreshold: 1
      timeoutSeconds: 1
    name: service-0
    ports:
    - containerPort: 8080
      name: http
      protocol: TCP
    readinessProbe:
      failureThreshold: 3
      httpGet:
        path: /healthz
        port: 8080
        scheme: HTTP
      periodSeconds: 10
      successThreshold: 1
      timeoutSeconds: 1
    resources:
      limits:
        memory: 128Mi
      requests:
        cpu: 100m
        memory: 128Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /etc/app
      name: config
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-d029f
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: worker-3
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
    runAsNonRoot: true
    seccompProfile:
      type: RuntimeDefault
  serviceAccount: default
  serviceAccountName: default
  terminationGracePeriodSeconds: 30
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - configMap:
      defaultMode: 420
      name: service-0
    name: config
  - name: kube-api-access-d029f
    projected:
      defaultMode: 420
      sources:
      - serviceAccountToken:
          expirationSeconds: 3607
          path: token
      - configMap:
          items:
          - key: ca.crt
            path: ca.crt
          name: kube-root-ca.crt
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: "2026-11-25T13:45:41Z"
    status: "True"
    type: PodReadyToStartContainers
  - lastProbeTime: null
    lastTransitionTime: "2026-11-25T13:45:41Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-11-25T13:45:41Z"
    status: "True"
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: "2026-11-25T13:45:41Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-11-25T13:45:41Z"
    status: "True"
    type: PodScheduled
  containerStatuses:
  - allocatedResources:
      cpu: 100m
      memory: 128Mi
    containerID: cri-o://33ac0e7789f5fa37f93166bf3d10f43819808ddd5ea8163fc3804695a29e54fe
    image: registry.example.com/team-0/service-0:1.4.2
    imageID: registry.example.com/team-0/service-0@sha256:ec577056f122a036200865523cb240d0f28d7314995357ae0d8640c9f2c95b72
    lastState: {}
    name: service-0
    ready: true
    resources:
      limits:
        memory: 128Mi
      requests:
        cpu: 100m
        memory: 128Mi
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-11-25T13:45:41Z"
  hostIP: 10.16.0.3
  hostIPs:
  - ip: 10.16.0.3
  phase: Running
  podIP: 172.16.0.61
  podIPs:
  - ip: 172.16.0.61
  qosClass: Burstable
  startTime: "2026-11-25T13:45:41Z"
