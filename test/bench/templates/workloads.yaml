{{/* Pods and what belongs to them. Each template is named for its kind, and is filled with an object of objects.go. */}}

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
- apiVersion: {{if eq .Kind "Job"}}batch{{else}}apps{{end}}/v1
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
  image: registry.example.com/{{.Namespace}}/{{.Name}}:1.4.{{.Revision}}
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
{{- if .Is "StatefulSet"}}
  - mountPath: /data
    name: data
{{- end}}
{{- with .Token}}
  - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
    name: {{.}}
    readOnly: true
{{- end}}
dnsPolicy: ClusterFirst
{{- if .Is "DaemonSet"}}
hostNetwork: true
{{- end}}
{{- with .Node}}
enableServiceLinks: true
nodeName: {{.Name}}
preemptionPolicy: PreemptLowerPriority
priority: 0
{{- end}}
restartPolicy: {{if .Is "Job"}}Never{{else}}Always{{end}}
schedulerName: default-scheduler
securityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault
serviceAccount: default
serviceAccountName: default
terminationGracePeriodSeconds: 30
{{- if .Is "DaemonSet"}}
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
{{- with .SpreadBy}}
nodeSelector:
  node-role.kubernetes.io/worker: ""
topologySpreadConstraints:
- labelSelector:
    matchLabels:
      app: {{$.Name}}
  maxSkew: 1
  topologyKey: {{.}}
  whenUnsatisfiable: DoNotSchedule
{{- end}}
volumes:
- configMap:
    defaultMode: 420
    name: {{.Name}}
  name: config
{{- if and .Node (.Is "StatefulSet")}}
- name: data
  persistentVolumeClaim:
    claimName: data-{{.Self.Name}}
{{- end}}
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
{{- if and ($.Is "Job") (ne . "Initialized") (ne . "PodScheduled")}}
    reason: PodCompleted
    status: "False"
{{- else}}
    status: "True"
{{- end}}
    type: {{.}}
{{- end}}
  containerStatuses:
  - allocatedResources:
      cpu: {{.MilliCPU}}m
      memory: {{.MiB}}Mi
    containerID: cri-o://{{digest .Self.Name}}
    image: registry.example.com/{{.Namespace}}/{{.Name}}:1.4.{{.Revision}}
    imageID: registry.example.com/{{.Namespace}}/{{.Name}}@sha256:{{digest .Name}}
    lastState: {}
    name: {{.Name}}
    ready: {{not (.Is "Job")}}
    resources:{{include "resources" . 6}}
    restartCount: 0
    started: {{not (.Is "Job")}}
    state:
{{- if .Is "Job"}}
      terminated:
        containerID: cri-o://{{digest .Self.Name}}
        exitCode: 0
        finishedAt: "{{recently}}"
        reason: Completed
{{- else}}
      running:
{{- end}}
        startedAt: "{{then}}"
  hostIP: {{.Node.IP}}
  hostIPs:
  - ip: {{.Node.IP}}
  phase: {{if .Is "Job"}}Succeeded{{else}}Running{{end}}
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
    deployment.kubernetes.io/revision: "{{.Revision}}"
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
    deployment.kubernetes.io/revision: "{{.Revision}}"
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

{{define "StatefulSet" -}}
apiVersion: apps/v1
kind: StatefulSet
metadata:{{include "meta" .Self 2}}
  generation: 1
  labels:{{include "labels" . 4}}
spec:{{include "workloadSpec" . 2}}
  podManagementPolicy: OrderedReady
  replicas: {{.Replicas}}
  serviceName: {{.Name}}
  volumeClaimTemplates:
  - metadata:
      name: data
    spec:{{include "claimSpec" . 6}}
status:
  availableReplicas: {{.Replicas}}
  currentReplicas: {{.Replicas}}
  observedGeneration: 1
  readyReplicas: {{.Replicas}}
  replicas: {{.Replicas}}
  updatedReplicas: {{.Replicas}}
{{- end}}

{{define "Job" -}}
apiVersion: batch/v1
kind: Job
metadata:{{include "meta" .Self 2}}
  generation: 1
  labels:{{include "labels" . 4}}
spec:{{include "workloadSpec" . 2}}
  backoffLimit: 6
  completions: 1
  parallelism: 1
status:
  completionTime: "{{recently}}"
  conditions:
{{- range list "SuccessCriteriaMet" "Complete"}}
  - lastProbeTime: "{{recently}}"
    lastTransitionTime: "{{recently}}"
    message: Reached expected number of succeeded pods
    reason: CompletionsReached
    status: "True"
    type: {{.}}
{{- end}}
  startTime: "{{recently}}"
  succeeded: 1
{{- end}}

{{define "Event" -}}
apiVersion: v1
kind: Event
metadata:{{include "meta" .Self 2}}
count: 1
firstTimestamp: "{{recently}}"
involvedObject:
  apiVersion: {{if eq .Owner.Kind "Job"}}batch/{{else if ne .Owner.Kind "Pod"}}apps/{{end}}v1
  kind: {{.Owner.Kind}}
  name: {{.Owner.Name}}
  namespace: {{.Owner.Namespace}}
  resourceVersion: "1"
  uid: {{uid .Owner.Namespace .Owner.Name}}
lastTimestamp: "{{recently}}"
message: '{{.Event.Message}}'
reason: {{.Event.Reason}}
reportingComponent: {{.Event.Source}}
source:
  component: {{.Event.Source}}
{{- if eq .Event.Source "kubelet"}}
  host: {{.Node.Name}}
{{- end}}
type: Normal
{{- end}}
