# status: unknown
# The facts are from before the change was written.
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
  configuration: {name: old}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/containers/registries.conf, contents: {source: "data:,unqualified-search-registries%20%3D%20%5B%22docker.io%22%5D%0A"}}
---
kind: Node
metadata:
  name: worker
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: worker}
images:
  route: one
---
kind: Pod
metadata: {namespace: shop, name: web}
spec: {nodeName: worker, containers: [{name: app, image: "a.example/app/web@sha256:1"}]}
---
kind: Pod
metadata: {namespace: shop, name: other}
spec: {nodeName: worker, containers: [{name: app, image: "c.example/app"}]}
---
# proposed
apiVersion: config.openshift.io/v1
kind: ImageDigestMirrorSet
metadata: {name: new}
spec:
  imageDigestMirrors: [{source: a.example/app, mirrors: [m.example/app], mirrorSourcePolicy: NeverContactSource}]
