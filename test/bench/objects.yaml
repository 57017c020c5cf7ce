{{/* The objects of the generated cluster, as `oc get -o yaml --show-managed-fields` prints them. See cluster.go. */}}

{{define "meta" -}}
creationTimestamp: "{{then}}"
name: {{.Name}}
{{- with .Namespace}}
namespace: {{.}}
{{- end}}
resourceVersion: "1"
uid: {{uid .Namespace .Name}}
{{- end}}

{{define "owner" -}}
ownerReferences:
- apiVersion: apps/v1
  blockOwnerDeletion: true
  controller: true
  kind: {{.Kind}}
  name: {{.Name}}
  uid: {{uid .Namespace .Name}}
{{- end}}

{{define "labels" -}}
app: {{.Name}}
app.kubernetes.io/managed-by: Helm
app.kubernetes.io/part-of: {{.Namespace}}
k8s-app: {{.Name}}
{{- end}}

{{define "resources" -}}
limits:
  memory: {{.MiB}}Mi
requests:
  cpu: {{.MilliCPU}}m
  memory: {{.MiB}}Mi
{{- end}}

{{define "probe" -}}
failureThreshold: 3
httpGet:
  path: /healthz
  port: 8080
  scheme: HTTP
periodSeconds: 10
successThreshold: 1
timeoutSeconds: 1
{{- end}}

{{define "podSpec" -}}
{{if .AntiAffinity -}}
affinity:
  podAntiAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
    - labelSelector:
        matchLabels:
          app: {{.Name}}
      topologyKey: kubernetes.io/hostname
{{end -}}
containers:
- env:
  - name: SERVICE_NAME
    value: {{.Name}}
  - name: DATABASE_URL
    value: postgres://db.{{.Namespace}}.svc:5432/{{.Name}}
  - name: LOG_LEVEL
    value: info
  image: registry.example.com/{{.Namespace}}/{{.Name}}:1.4.2
  imagePullPolicy: IfNotPresent
  livenessProbe:{{include "probe" . 4}}
  name: {{.Name}}
  ports:
  - containerPort: 8080
    name: http
    protocol: TCP
  readinessProbe:{{include "probe" . 4}}
  resources:{{include "resources" . 4}}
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
{{- with .Token}}
  - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
    name: {{.}}
    readOnly: true
{{- end}}
dnsPolicy: ClusterFirst
{{- if .Daemon}}
hostNetwork: true
{{- end}}
{{- with .Node}}
enableServiceLinks: true
nodeName: {{.Name}}
preemptionPolicy: PreemptLowerPriority
priority: 0
{{- end}}
restartPolicy: Always
schedulerName: default-scheduler
securityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault
serviceAccount: default
serviceAccountName: default
terminationGracePeriodSeconds: 30
{{- if .Daemon}}
tolerations:
- operator: Exists
{{- else if .Node}}
tolerations:
- effect: NoExecute
  key: node.kubernetes.io/not-ready
  operator: Exists
  tolerationSeconds: 300
- effect: NoExecute
  key: node.kubernetes.io/unreachable
  operator: Exists
  tolerationSeconds: 300
{{- end}}
{{- if .Spread}}
topologySpreadConstraints:
- labelSelector:
    matchLabels:
      app: {{.Name}}
  maxSkew: 1
  topologyKey: topology.kubernetes.io/zone
  whenUnsatisfiable: DoNotSchedule
{{- end}}
volumes:
- configMap:
    defaultMode: 420
    name: {{.Name}}
  name: config
{{- with .Token}}
- name: {{.}}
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
{{- end}}
{{- end}}

{{define "workloadSpec" -}}
selector:
  matchLabels:
    app: {{.Name}}
template:
  metadata:
    labels:{{include "labels" . 6}}
  spec:{{include "podSpec" . 4}}
{{- end}}

{{define "Pod" -}}
apiVersion: v1
kind: Pod
metadata:{{include "meta" .Self 2}}{{include "owner" .Owner 2}}
  annotations:
    k8s.ovn.org/pod-networks: '{"default":{"ip_addresses":["{{.IP}}/23"],"mac_address":"0a:58:0a:80:02:1c","gateway_ips":["10.128.2.1"],"role":"primary"}}'
    openshift.io/scc: restricted-v2
  generateName: {{.Owner.Name}}-
  labels:{{include "labels" . 4}}
spec:{{include "podSpec" . 2}}
status:
  conditions:
{{- range list "PodReadyToStartContainers" "Initialized" "Ready" "ContainersReady" "PodScheduled"}}
  - lastProbeTime: null
    lastTransitionTime: "{{then}}"
    status: "True"
    type: {{.}}
{{- end}}
  containerStatuses:
  - allocatedResources:
      cpu: {{.MilliCPU}}m
      memory: {{.MiB}}Mi
    containerID: cri-o://{{digest .Self.Name}}
    image: registry.example.com/{{.Namespace}}/{{.Name}}:1.4.2
    imageID: registry.example.com/{{.Namespace}}/{{.Name}}@sha256:{{digest .Name}}
    lastState: {}
    name: {{.Name}}
    ready: true
    resources:{{include "resources" . 6}}
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "{{then}}"
  hostIP: {{.Node.IP}}
  hostIPs:
  - ip: {{.Node.IP}}
  phase: Running
  podIP: {{.IP}}
  podIPs:
  - ip: {{.IP}}
  qosClass: Burstable
  startTime: "{{then}}"
{{- end}}

{{define "Deployment" -}}
apiVersion: apps/v1
kind: Deployment
metadata:{{include "meta" .Self 2}}
  annotations:
    deployment.kubernetes.io/revision: "1"
  generation: 1
  labels:{{include "labels" . 4}}
spec:{{include "workloadSpec" . 2}}
  progressDeadlineSeconds: 600
  replicas: {{.Replicas}}
  revisionHistoryLimit: 10
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
status:
  availableReplicas: {{.Replicas}}
  conditions:
  - lastTransitionTime: "{{then}}"
    lastUpdateTime: "{{then}}"
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: "True"
    type: Available
  observedGeneration: 1
  readyReplicas: {{.Replicas}}
  replicas: {{.Replicas}}
  updatedReplicas: {{.Replicas}}
{{- end}}

{{define "ReplicaSet" -}}
apiVersion: apps/v1
kind: ReplicaSet
metadata:{{include "meta" .Self 2}}{{include "owner" .Owner 2}}
  annotations:
    deployment.kubernetes.io/revision: "1"
  generation: 1
  labels:{{include "labels" . 4}}
spec:{{include "workloadSpec" . 2}}
  replicas: {{.Replicas}}
status:
  availableReplicas: {{.Replicas}}
  fullyLabeledReplicas: {{.Replicas}}
  observedGeneration: 1
  readyReplicas: {{.Replicas}}
  replicas: {{.Replicas}}
{{- end}}

{{define "DaemonSet" -}}
apiVersion: apps/v1
kind: DaemonSet
metadata:{{include "meta" .Self 2}}
  generation: 1
spec:{{include "workloadSpec" . 2}}
status:
  currentNumberScheduled: {{.Replicas}}
  desiredNumberScheduled: {{.Replicas}}
  numberAvailable: {{.Replicas}}
  numberMisscheduled: 0
  numberReady: {{.Replicas}}
  observedGeneration: 1
  updatedNumberScheduled: {{.Replicas}}
{{- end}}

{{define "PodDisruptionBudget" -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:{{include "meta" .Self 2}}
  generation: 1
spec:
  minAvailable: {{.MinAvailable}}
  selector:
    matchLabels:
      app: {{.Name}}
status:
  currentHealthy: {{.Replicas}}
  desiredHealthy: {{.MinAvailable}}
  disruptionsAllowed: {{.Allowed}}
  expectedPods: {{.Replicas}}
  observedGeneration: 1
{{- end}}

{{define "Namespace" -}}
apiVersion: v1
kind: Namespace
metadata:{{include "meta" .Self 2}}
  labels:
    kubernetes.io/metadata.name: {{.Self.Name}}
status:
  phase: Active
{{- end}}

{{define "ServiceAccount" -}}
apiVersion: v1
kind: ServiceAccount
metadata:{{include "meta" .Self 2}}
{{- end}}

{{define "Node" -}}
apiVersion: v1
kind: Node
metadata:{{include "meta" .Self 2}}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-{{.Node.Pool}}-1
    machineconfiguration.openshift.io/desiredConfig: rendered-{{.Node.Pool}}-1
    machineconfiguration.openshift.io/state: Done
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: {{.Node.Name}}
    kubernetes.io/os: linux
    node-role.kubernetes.io/{{.Node.Pool}}: ""
    node.openshift.io/os_id: rhcos
    topology.kubernetes.io/zone: {{.Node.Zone}}
spec:
  providerID: baremetalhost:///{{.Node.Name}}
{{- if eq .Node.Pool "master"}}
  taints:
  - effect: NoSchedule
    key: node-role.kubernetes.io/master
{{- end}}
status:
  addresses:
  - address: {{.Node.IP}}
    type: InternalIP
{{- range list "allocatable" "capacity"}}
  {{.}}:
    cpu: {{$.Node.MilliCPU}}m
    memory: 64Gi
    pods: "250"
{{- end}}
  conditions:
{{- range list "MemoryPressure" "DiskPressure" "PIDPressure" "Ready"}}
  - lastHeartbeatTime: "{{now}}"
    lastTransitionTime: "{{then}}"
    status: "{{if eq . "Ready"}}True{{else}}False{{end}}"
    type: {{.}}
{{- end}}
  images:
{{- range 50}}
  - names:
    - registry.example.com/release@sha256:{{digest (print .)}}
    sizeBytes: 512000000
{{- end}}
  nodeInfo:
    architecture: amd64
    bootID: {{uid "boot" .Node.Name}}
    kubeletVersion: v1.34.3
    operatingSystem: linux
{{- end}}

{{define "MachineConfigPool" -}}
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata:{{include "meta" .Self 2}}
  generation: 1
spec:
  configuration:
    name: rendered-{{.Self.Name}}-1
  machineConfigSelector:
    matchLabels:
      machineconfiguration.openshift.io/role: {{.Self.Name}}
  nodeSelector:
    matchLabels:
      node-role.kubernetes.io/{{.Self.Name}}: ""
status:
  conditions:
  - lastTransitionTime: "{{then}}"
    status: "True"
    type: Updated
  configuration:
    name: rendered-{{.Self.Name}}-1
  machineCount: {{.Replicas}}
  observedGeneration: 1
  readyMachineCount: {{.Replicas}}
  updatedMachineCount: {{.Replicas}}
{{- end}}

{{define "MachineConfig" -}}
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:{{include "meta" .Self 2}}
spec: {}
{{- end}}

{{define "ClusterVersion" -}}
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata:{{include "meta" .Self 2}}
  generation: 1
spec:
  clusterID: {{uid "" "cluster"}}
status:
  conditions:
  - lastTransitionTime: "{{then}}"
    status: "True"
    type: Available
  desired:
    version: 4.21.5
  history:
  - completionTime: "{{then}}"
    startedTime: "{{then}}"
    state: Completed
    version: 4.21.5
  observedGeneration: 1
{{- end}}

{{define "ClusterOperator" -}}
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:{{include "meta" .Self 2}}
spec: {}
status:
  conditions:
{{- range list "Available" "Degraded" "Progressing"}}
  - lastTransitionTime: "{{then}}"
    status: "{{if eq . "Available"}}True{{else}}False{{end}}"
    type: {{.}}
{{- end}}
  versions:
  - name: operator
    version: 4.21.5
{{- end}}
