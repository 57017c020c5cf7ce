# Workers and a custom pool, with the sources of the config that both run.
kind: Node
metadata:
  name: worker-0
  labels: {role: worker}
  annotations: {machineconfiguration.openshift.io/currentConfig: rendered, machineconfiguration.openshift.io/desiredConfig: rendered}
---
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}}
spec:
  nodeSelector: {matchLabels: {role: worker}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker]}]}
  configuration: {name: rendered}
---
kind: Node
metadata:
  name: infra-0
  labels: {role: infra}
  annotations: {machineconfiguration.openshift.io/currentConfig: rendered, machineconfiguration.openshift.io/desiredConfig: rendered}
status: {capacity: {cpu: "8", memory: 32Gi}}
---
kind: MachineConfigPool
metadata: {name: infra, labels: {pool: infra}}
spec:
  nodeSelector: {matchLabels: {role: infra}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, infra]}]}
  configuration: {name: rendered}
---
kind: MachineConfig
metadata: {name: 00-worker, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/kubernetes/kubelet.conf, mode: 420, contents: {source: "data:,%7B%22kind%22%3A%22KubeletConfiguration%22%2C%22apiVersion%22%3A%22kubelet.config.k8s.io/v1beta1%22%2C%22maxPods%22%3A250%7D"}}
      - {path: /etc/containers/registries.conf, mode: 420, contents: {source: "data:,unqualified-search-registries%20%3D%20%5B%27registry.access.redhat.com%27%2C%20%27docker.io%27%5D%0A"}}
    systemd: {units: [{name: kubelet.service, contents: "[Service]\nExecStart=/usr/bin/kubelet\n"}]}
---
kind: MachineConfig
metadata: {name: 97-infra-generated-kubelet, labels: {machineconfiguration.openshift.io/role: infra}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/kubernetes/kubelet.conf, mode: 420, contents: {source: "data:,%7B%22kind%22%3A%22KubeletConfiguration%22%2C%22apiVersion%22%3A%22kubelet.config.k8s.io/v1beta1%22%2C%22maxPods%22%3A250%7D"}}
---
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  kernelArguments: [quiet]
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/site.conf, contents: {source: "data:,a"}}
---
kind: MachineConfig
metadata: {name: rendered}
spec:
  kernelArguments: [quiet]
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/kubernetes/kubelet.conf, mode: 420, contents: {source: "data:,%7B%22kind%22%3A%22KubeletConfiguration%22%2C%22apiVersion%22%3A%22kubelet.config.k8s.io/v1beta1%22%2C%22maxPods%22%3A250%7D"}}
      - {path: /etc/containers/registries.conf, mode: 420, contents: {source: "data:,unqualified-search-registries%20%3D%20%5B%27registry.access.redhat.com%27%2C%20%27docker.io%27%5D%0A"}}
      - {path: /etc/site.conf, contents: {source: "data:,a"}}
    systemd: {units: [{name: kubelet.service, contents: "[Service]\nExecStart=/usr/bin/kubelet\n"}]}
