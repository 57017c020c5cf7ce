kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
  configuration: {name: old}
---
kind: MachineConfig
metadata: {name: old}
spec: {config: {ignition: {version: 3.4.0}}}
---
# proposed
kind: MachineConfig
metadata: {name: 50-gpu, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  kernelArguments: ["vfio-pci.ids=10DE:1EB8,10de:ffee"]
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/modules-load.d/gpu.conf, contents: {source: "data:,vfio-pci%0Avfio_virqfd%0A"}}
      - {path: /etc/modprobe.d/gpu.conf, contents: {source: "data:,options%20vfio-pci%20ids=8086:dead"}}
---
kind: Node
# want: warn ModuleMissing "vfio_virqfd"
# want: warn PCIDeviceMissing "10de:ffee"
# want: warn PCIDeviceMissing "8086:dead"
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: worker-0}
host:
  format: 1
  directories: {/: {whole: true}}
  modules: {all: kvm vfio_pci}
  pciDevices: {absent: ["10de:1eb8", "10de:ffee", "8086:dead"]}
---
kind: Node
metadata:
  name: worker-1
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: NodeFacts
metadata: {name: worker-1}
host:
  format: 1
  directories: {/: {whole: true}}
  pciDevices: {all: "10de:1eb8 8086:1237"}
