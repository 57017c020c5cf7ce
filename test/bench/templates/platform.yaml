{{/* Nodes, pools, operators and namespaces. */}}

{{define "Namespace" -}}
apiVersion: v1
kind: Namespace
metadata:{{include "meta" .Self 2}}
  annotations:
    openshift.io/sa.scc.mcs: s0:c26,c5
    openshift.io/sa.scc.uid-range: 1000660000/10000
  labels:
    kubernetes.io/metadata.name: {{.Self.Name}}
    pod-security.kubernetes.io/audit: restricted
    pod-security.kubernetes.io/warn: restricted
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
    machineconfiguration.openshift.io/currentConfig: {{.Node.Current}}
    machineconfiguration.openshift.io/desiredConfig: {{.Node.Desired}}
    machineconfiguration.openshift.io/state: {{if eq .Node.Current .Node.Desired}}Done{{else}}Working{{end}}
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: {{.Node.Name}}
    kubernetes.io/os: linux
    node-role.kubernetes.io/{{.Node.Pool}}: ""
    node.openshift.io/os_id: rhcos
    topology.kubernetes.io/zone: {{.Node.Zone}}
spec:
  providerID: baremetalhost:///{{.Node.Name}}
{{- with .Node.Taint}}
  taints:
  - effect: NoSchedule
    key: {{.}}
{{- end}}
{{- if ne .Node.Current .Node.Desired}}
  unschedulable: true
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
    name: {{.Config.Name}}
    source:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      name: 00-{{.Self.Name}}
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
    name: {{.Config.Name}}
    source:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      name: 00-{{.Self.Name}}
  machineCount: {{.Replicas}}
  observedGeneration: 1
  readyMachineCount: {{.Replicas}}
  updatedMachineCount: {{.Replicas}}
{{- end}}

{{define "MachineConfig" -}}
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:{{include "meta" .Self 2}}
{{- if .Config.Rendered}}
  annotations:
    machineconfiguration.openshift.io/generated-by-controller-version: {{slice (digest "controller") 0 40}}
    machineconfiguration.openshift.io/release-image-version: 4.21.5
  ownerReferences:
  - apiVersion: machineconfiguration.openshift.io/v1
    controller: true
    kind: MachineConfigPool
    name: {{.Config.Pool}}
    uid: {{uid "" .Config.Pool}}
{{- else}}
  labels:
    machineconfiguration.openshift.io/role: {{.Config.Pool}}
{{- end}}
spec:
  config:
    ignition:
      version: 3.5.0
    storage:
      files:
{{- range .Config.Files}}
      - contents:
          source: data:text/plain;charset=utf-8;base64,{{filler (print $.Config.Revision "/" .) 4000}}
        mode: 420
        overwrite: true
        path: /etc/platform/part-{{.}}.conf
{{- end}}
    systemd:
      units:
{{- range 20}}
      - contents: |
          [Unit]
          Description=Platform step {{.}}
          [Service]
          Type=oneshot
          ExecStart=/usr/bin/true
          [Install]
          WantedBy=multi-user.target
        enabled: true
        name: platform-{{.}}.service
{{- end}}
  osImageURL: registry.example.com/os@sha256:{{digest "os"}}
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

{{define "Infrastructure" -}}
apiVersion: config.openshift.io/v1
kind: Infrastructure
metadata:{{include "meta" .Self 2}}
spec: {}
status:
  controlPlaneTopology: HighlyAvailable
  infrastructureTopology: HighlyAvailable
  platform: None
{{- end}}

{{define "ClusterServiceVersion" -}}
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:{{include "meta" .Self 2}}
  annotations:
    operatorframework.io/properties: '{"properties":[{"type":"olm.maxOpenShiftVersion","value":"4.23"}]}'
spec:
  displayName: {{.Name}}
  icon:
  - base64data: {{filler .Name 40000}}
    mediatype: image/png
  version: 1.4.2
status:
  lastTransitionTime: "{{then}}"
  phase: Succeeded
  reason: InstallSucceeded
{{- end}}
