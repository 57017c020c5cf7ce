{{/* SCCs, RBAC, ConfigMaps and CSINodes. Each is filled with an object of access.go. */}}

{{define "ConfigMap" -}}
apiVersion: v1
kind: ConfigMap
metadata:{{include "meta" .Self 2}}
  labels:
    app.kubernetes.io/managed-by: Helm
data:
  content: "{{filler .Self.Name 2000}}"
{{- end}}

{{define "SecurityContextConstraints" -}}
{{- $restricted := or (eq .Self.Name "restricted-v2") (eq .Self.Name "restricted") -}}
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata:{{include "meta" .Self 2}}
allowHostNetwork: {{not (or $restricted (eq .Self.Name "nonroot-v2"))}}
allowPrivilegeEscalation: {{and (ne .Self.Name "restricted-v2") (ne .Self.Name "nonroot-v2")}}
allowPrivilegedContainer: {{eq .Self.Name "privileged"}}
fsGroup:
  type: {{if $restricted}}MustRunAs{{else}}RunAsAny{{end}}
{{- if eq .Self.Name "anyuid"}}
priority: 10
{{- end}}
requiredDropCapabilities:
- ALL
runAsUser:
  type: {{if $restricted}}MustRunAsRange{{else}}RunAsAny{{end}}
seLinuxContext:
  type: MustRunAs
seccompProfiles:
- runtime/default
supplementalGroups:
  type: RunAsAny
volumes:
- configMap
- emptyDir
- persistentVolumeClaim
- projected
- secret
{{- end}}

{{define "rules" -}}
rules:
{{- with .Owner.Name}}
- apiGroups:
  - security.openshift.io
  resourceNames:
  - {{.}}
  resources:
  - securitycontextconstraints
  verbs:
  - use
{{- else}}
{{- range list "apps" "batch" "policy" "route.openshift.io" "image.openshift.io" "monitoring.coreos.com"}}
- apiGroups:
  - {{.}}
  resources:
  - widgets
  - widgets/status
  verbs:
  - get
  - list
  - watch
{{- end}}
{{- end}}
{{- end}}

{{define "grant" -}}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{.Owner.Kind}}
  name: {{.Owner.Name}}
subjects:
{{- if eq .Self.Name "everybody"}}
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:authenticated
{{- else}}
- kind: ServiceAccount
  name: default
  namespace: {{or .Self.Namespace "openshift-part-0"}}
{{- end}}
{{- end}}

{{define "ClusterRole" -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:{{include "meta" .Self 2}}
{{template "rules" .}}
{{- end}}

{{define "Role" -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:{{include "meta" .Self 2}}
{{template "rules" .}}
{{- end}}

{{define "ClusterRoleBinding" -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:{{include "meta" .Self 2}}
{{template "grant" .}}
{{- end}}

{{define "RoleBinding" -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:{{include "meta" .Self 2}}
{{template "grant" .}}
{{- end}}

{{define "CSINode" -}}
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata:{{include "meta" .Self 2}}
spec:
  drivers:
  - allocatable:
      count: 25
    name: block.csi.example.com
    nodeID: {{.Self.Name}}
{{- end}}
