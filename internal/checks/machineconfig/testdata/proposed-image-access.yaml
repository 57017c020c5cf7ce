# A list of allowed registries that names the mirror and not the release, and leaves out a running pod's image.
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.5, image: "quay.io/openshift-release-dev/ocp-release@sha256:0a"}}
---
kind: Node
metadata:
  name: worker-0
  labels: {role: worker}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {role: worker}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
  configuration: {name: old}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
---
kind: Pod
metadata: {namespace: shop, name: web}
spec: {nodeName: worker-0, containers: [{name: web, image: "mirror.example:5000/shop/web:1"}]}
---
kind: Pod
metadata: {namespace: shop, name: cache}
spec: {nodeName: worker-0, containers: [{name: cache, image: "docker.io/redis:7"}]}
---
kind: Pod
metadata: {namespace: shop, name: queue}
spec: {nodeName: worker-0, containers: [{name: queue, image: "eu.apps.example/queue:1"}]}
---
# proposed
kind: Image
metadata: {name: cluster}
spec: # want: block ReleaseShutOut "quay.io/openshift-release-dev/ocp-release" # want: warn PodsShutOut "docker.io/redis:7, in use by 1 pod: shop/cache"
  registrySources:
    allowedRegistries: ["mirror.example:5000", "*.apps.example"]
