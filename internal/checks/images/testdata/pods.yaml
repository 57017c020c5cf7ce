# The pending registries.conf sends a.example to another place.
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
  configuration: {name: new}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/crio/crio.conf.d/00-default, contents: {source: "data:,pause_image%20%3D%20%22a.example/pause%22"}}
---
kind: MachineConfig
metadata: {name: new}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/crio/crio.conf.d/00-default, contents: {source: "data:,pause_image%20%3D%20%22a.example/pause%22"}}
      - {path: /etc/containers/registries.conf, contents: {source: "data:,%5B%5Bregistry%5D%5D%0Aprefix%20%3D%20%22a.example%22%0Alocation%20%3D%20%22b.example%22%0A"}}
---
kind: Node
# want: block NotFound "a.example/pause"
metadata:
  name: worker
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: worker}
images:
  pending: 9d705e2334b9c516ee4edef4
  pulls: [{image: a.example/pause, lost: true, failures: [{repository: b.example/pause, fault: notFound}]}]
  survey:
    pods: [a.example/web, a.example/private, a.example/fine, a.example/gone]
    failed:
    - {image: "a.example/web", lost: true, failures: [{repository: b.example/web, fault: unauthorized}]}
    - {image: "a.example/private", lost: true, failures: [{repository: b.example/private, fault: unauthorized}]}
    - {image: "a.example/gone", failures: [{repository: b.example/gone, fault: notFound}]}
---
kind: Pod
# want: block PodImageLost "a.example/web of shop/web-1 and shop/web-2"
metadata: {namespace: shop, name: web-1}
spec: {nodeName: worker, imagePullSecrets: [{name: default-dockercfg-x}], containers: [{name: app, image: "a.example/web"}]}
---
kind: Pod
metadata: {namespace: shop, name: web-2}
spec: {nodeName: worker, imagePullSecrets: [{name: own}], containers: [{name: app, image: "a.example/web"}]}
---
kind: Pod
# want: warn PodImageLost "own pull secret"
metadata: {namespace: shop, name: private}
spec: {nodeName: worker, imagePullSecrets: [{name: own}], containers: [{name: app, image: "a.example/private"}]}
---
kind: Pod
metadata: {namespace: shop, name: fine}
spec: {nodeName: worker, containers: [{name: app, image: "a.example/fine"}]}
---
kind: Pod
metadata: {namespace: shop, name: gone}
spec: {nodeName: worker, containers: [{name: app, image: "a.example/gone"}]}
---
kind: Pod
metadata: {namespace: shop, name: other}
spec: {nodeName: worker, containers: [{name: app, image: "c.example/app"}]}
