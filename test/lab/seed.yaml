# A small healthy OpenShift, as a Go template. See seed.go.
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {name: version}
spec: {channel: stable, clusterID: 5d1c7a52-3e0b-4f6a-8c19-7b2e4a90d6f3}
status:
  observedGeneration: 1
  versionHash: lab
  desired: {version: "{{.Version}}", image: "{{image .Version}}"}
  availableUpdates:
  {{- range .Updates}}
  - {version: "{{.}}", image: "{{image .}}"}
  {{- end}}
  history:
  - {version: "{{.Version}}", image: "{{image .Version}}", state: Completed, verified: true, startedTime: "{{.Then}}", completionTime: "{{.Then}}"}
  conditions:
  - {type: Available, status: "True", lastTransitionTime: "{{.Then}}"}
  - {type: Failing, status: "False", lastTransitionTime: "{{.Then}}"}
  - {type: Progressing, status: "False", lastTransitionTime: "{{.Then}}"}
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: "{{.Then}}"}
  - {type: ReleaseAccepted, status: "True", reason: PayloadLoaded, lastTransitionTime: "{{.Then}}"}
---
apiVersion: v1
kind: ConfigMap
metadata: {namespace: kube-system, name: bootstrap}
data: {status: complete}
---
apiVersion: config.openshift.io/v1
kind: Infrastructure
metadata: {name: cluster}
spec: {}
status: {infrastructureName: lab, platform: None, controlPlaneTopology: HighlyAvailable, infrastructureTopology: HighlyAvailable}
{{- range .Operators}}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: {{.}}}
spec: {}
status:
  versions: [{name: operator, version: "{{$.Version}}"}]
  conditions:
  - {type: Available, status: "True", reason: AsExpected, lastTransitionTime: "{{$.Then}}"}
  - {type: Degraded, status: "False", reason: AsExpected, lastTransitionTime: "{{$.Then}}"}
  - {type: Progressing, status: "False", reason: AsExpected, lastTransitionTime: "{{$.Then}}"}
  - {type: Upgradeable, status: "True", reason: AsExpected, lastTransitionTime: "{{$.Then}}"}
{{- end}}
{{- range $pool, $count := .Pools}}
{{- $release := release $pool $.Version}}
{{- $rendered := $release.Configuration.Name}}
{{- range $release.Configs}}
---
{{json .}}
{{- end}}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata:
  name: {{$pool}}
  labels:
    pools.operator.machineconfiguration.openshift.io/{{$pool}}: ""
    {{- if eq $pool "master"}}
    operator.machineconfiguration.openshift.io/required-for-upgrade: ""
    {{- end}}
spec:
  paused: false
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: {{$pool}}}}
  nodeSelector: {matchLabels: {node-role.kubernetes.io/{{$pool}}: ""}}
  configuration: &configuration {{json $release.Configuration}}
status:
  observedGeneration: 1
  configuration: *configuration
  machineCount: {{$count}}
  readyMachineCount: {{$count}}
  updatedMachineCount: {{$count}}
  unavailableMachineCount: 0
  degradedMachineCount: 0
  conditions:
  - {type: Updated, status: "True", reason: "", message: "", lastTransitionTime: "{{$.Then}}"}
  - {type: Updating, status: "False", reason: "", message: "", lastTransitionTime: "{{$.Then}}"}
  - {type: NodeDegraded, status: "False", reason: "", message: "", lastTransitionTime: "{{$.Then}}"}
  - {type: RenderDegraded, status: "False", reason: "", message: "", lastTransitionTime: "{{$.Then}}"}
  - {type: Degraded, status: "False", reason: "", message: "", lastTransitionTime: "{{$.Then}}"}
{{- range $i := $count}}
---
apiVersion: v1
kind: Node
metadata:
  name: {{$pool}}-{{$i}}
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/os: linux
    kubernetes.io/hostname: {{$pool}}-{{$i}}
    node-role.kubernetes.io/{{$pool}}: ""
    topology.kubernetes.io/zone: a
  annotations:
    machineconfiguration.openshift.io/currentConfig: {{$rendered}}
    machineconfiguration.openshift.io/desiredConfig: {{$rendered}}
    machineconfiguration.openshift.io/state: Done
{{- if eq $pool "master"}}
spec:
  taints: [{key: node-role.kubernetes.io/master, effect: NoSchedule}]
{{- end}}
status:
  capacity: {cpu: "8", memory: 32Gi, pods: "250"}
  allocatable: {cpu: "8", memory: 32Gi, pods: "250"}
  nodeInfo: {kubeletVersion: {{$.Kubelet}}, bootID: boot-0, operatingSystem: linux, architecture: amd64}
  conditions:
  - {type: Ready, status: "True", reason: KubeletReady, lastHeartbeatTime: "{{$.Now}}", lastTransitionTime: "{{$.Then}}"}
{{- end}}
{{- end}}
{{- range .Daemons}}
---
apiVersion: v1
kind: Namespace
metadata: {name: {{.Namespace}}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {namespace: {{.Namespace}}, name: {{.Name}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {namespace: {{.Namespace}}, name: {{.Name}}}
spec:
  selector: {matchLabels: {app: {{.Name}}}}
  template:
    metadata:
      labels: {app: {{.Name}}, k8s-app: {{.Name}}}
    spec:
      serviceAccountName: {{.Name}}
      hostNetwork: true
      priorityClassName: system-node-critical
      nodeSelector: {kubernetes.io/os: linux}
      tolerations: [{operator: Exists}]
      volumes: [{name: host, hostPath: {path: {{.HostPath}}}}]
      containers:
      - name: {{.Name}}
        image: registry.example.com/{{.Name}}:1
        resources: {requests: {cpu: 10m, memory: 64Mi}}
        volumeMounts: [{name: host, mountPath: /host}]
{{- end}}
