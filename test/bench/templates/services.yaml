{{/* Services, webhooks and volumes. */}}

{{define "Service" -}}
apiVersion: v1
kind: Service
metadata:{{include "meta" .Self 2}}
  labels:{{include "labels" . 4}}
spec:
  clusterIP: {{.IP}}
  clusterIPs:
  - {{.IP}}
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: https
    port: 443
    protocol: TCP
    targetPort: 8080
  selector:
    app: {{.Name}}
  sessionAffinity: None
  type: ClusterIP
{{- end}}

{{define "EndpointSlice" -}}
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:{{include "meta" .Self 2}}
  generateName: {{.Name}}-
  labels:{{include "labels" . 4}}
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: {{.Name}}
  ownerReferences:
  - apiVersion: v1
    blockOwnerDeletion: true
    controller: true
    kind: Service
    name: {{.Name}}
    uid: {{uid .Namespace .Name}}
addressType: IPv4
endpoints:
{{- range .Pods}}
- addresses:
  - {{.IP}}
  conditions:
    ready: true
    serving: true
    terminating: false
  nodeName: {{.Node.Name}}
  targetRef:
    kind: Pod
    name: {{.Self.Name}}
    namespace: {{.Namespace}}
    uid: {{uid .Namespace .Self.Name}}
  zone: {{.Node.Zone}}
{{- end}}
ports:
- name: https
  port: 8080
  protocol: TCP
{{- end}}

{{define "webhookConfiguration" -}}
apiVersion: admissionregistration.k8s.io/v1
kind: {{.Self.Kind}}
metadata:{{include "meta" .Self 2}}
webhooks:
- admissionReviewVersions:
  - v1
  clientConfig:
    caBundle: {{filler .Name 1600}}
    service:
      name: {{.Name}}
      namespace: {{.Namespace}}
      path: /admit
      port: 443
  failurePolicy: Fail
  matchPolicy: Equivalent
  name: {{.Name}}.example.com
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values:
      - kube-system
      - {{.Namespace}}
    - key: openshift.io/run-level
      operator: DoesNotExist
  objectSelector: {}
  rules:
  - apiGroups:
    - ""
    apiVersions:
    - v1
    operations:
    - CREATE
    resources:
    - pods
    scope: Namespaced
  sideEffects: None
  timeoutSeconds: 10
{{- end}}

{{define "MutatingWebhookConfiguration"}}{{template "webhookConfiguration" .}}{{end}}
{{define "ValidatingWebhookConfiguration"}}{{template "webhookConfiguration" .}}{{end}}

{{define "claimSpec" -}}
accessModes:
- ReadWriteOnce
resources:
  requests:
    storage: 20Gi
storageClassName: block
volumeMode: Filesystem
{{- end}}

{{define "PersistentVolumeClaim" -}}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:{{include "meta" .Self 2}}
  annotations:
    pv.kubernetes.io/bind-completed: "yes"
    pv.kubernetes.io/bound-by-controller: "yes"
    volume.kubernetes.io/storage-provisioner: block.csi.example.com
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app: {{.Name}}
spec:{{include "claimSpec" . 2}}
  volumeName: {{.Volume}}
status:
  accessModes:
  - ReadWriteOnce
  capacity:
    storage: 20Gi
  phase: Bound
{{- end}}

{{define "PersistentVolume" -}}
apiVersion: v1
kind: PersistentVolume
metadata:{{include "meta" .Self 2}}
  annotations:
    pv.kubernetes.io/provisioned-by: block.csi.example.com
  finalizers:
  - kubernetes.io/pv-protection
spec:
  accessModes:
  - ReadWriteOnce
  capacity:
    storage: 20Gi
  claimRef:
    apiVersion: v1
    kind: PersistentVolumeClaim
    name: {{.Owner.Name}}
    namespace: {{.Namespace}}
    uid: {{uid .Namespace .Owner.Name}}
  csi:
    driver: block.csi.example.com
    fsType: ext4
    volumeHandle: {{.Volume}}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: topology.kubernetes.io/zone
          operator: In
          values:
          - {{.Node.Zone}}
  persistentVolumeReclaimPolicy: Delete
  storageClassName: block
  volumeMode: Filesystem
status:
  phase: Bound
{{- end}}

{{define "VolumeAttachment" -}}
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata:{{include "meta" .Self 2}}
spec:
  attacher: block.csi.example.com
  nodeName: {{.Node.Name}}
  source:
    persistentVolumeName: {{.Volume}}
status:
  attached: true
{{- end}}

{{define "StorageClass" -}}
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:{{include "meta" .Self 2}}
provisioner: block.csi.example.com
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
{{- end}}
