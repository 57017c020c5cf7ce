kind: Node
metadata: {name: worker-0, labels: {host-model-cpu.node.kubevirt.io/Skylake: "true", cpu-vendor.node.kubevirt.io/Intel: "true", cpu-model-migration.node.kubevirt.io/Skylake: "true"}}
---
kind: Node
metadata: {name: worker-1, labels: {host-model-cpu.node.kubevirt.io/Skylake: "true", cpu-vendor.node.kubevirt.io/Intel: "true", cpu-model-migration.node.kubevirt.io/Skylake: "true", host-model-required-features.node.kubevirt.io/pku: "true", cpu-feature.node.kubevirt.io/pku: "true"}}
---
kind: Node
metadata: {name: worker-2, labels: {host-model-cpu.node.kubevirt.io/SapphireRapids: "true", cpu-vendor.node.kubevirt.io/Intel: "true", cpu-model-migration.node.kubevirt.io/Skylake: "true", cpu-model-migration.node.kubevirt.io/SapphireRapids: "true"}}
---
kind: Node
metadata: {name: worker-3, labels: {host-model-cpu.node.kubevirt.io/EPYC: "true", cpu-vendor.node.kubevirt.io/AMD: "true", cpu-model-migration.node.kubevirt.io/EPYC: "true"}}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: old}
spec: {evictionStrategy: LiveMigrate, domain: {cpu: {model: host-model}}}
---
kind: Pod
metadata: {namespace: vms, name: virt-launcher-old, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: old}]}
spec: {nodeName: worker-0}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: feature}
spec: {evictionStrategy: LiveMigrate, domain: {cpu: {model: host-model}}}
---
kind: Pod # want: block VMCannotMigrate "no other node that it may run on has its CPU"
metadata: {namespace: vms, name: virt-launcher-feature, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: feature}]}
spec: {nodeName: worker-1}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: newest}
spec: {evictionStrategy: LiveMigrate, domain: {cpu: {model: host-model}}}
---
kind: Pod # want: block VMCannotMigrate "its CPU model, SapphireRapids\n# Give it a CPU model.*virtctl stop newest -n vms$"
metadata: {namespace: vms, name: virt-launcher-newest, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: newest}]}
spec: {nodeName: worker-2}
---
# It keeps the model of the node that it started on.
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: came-from-old}
spec: {evictionStrategy: LiveMigrate, domain: {cpu: {model: host-model}}}
---
kind: Pod
metadata: {namespace: vms, name: virt-launcher-came-from-old, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: came-from-old}]}
spec: {nodeName: worker-2, nodeSelector: {cpu-model-migration.node.kubevirt.io/Skylake: "true"}}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: named}
spec: {evictionStrategy: LiveMigrate, domain: {cpu: {model: Skylake}}}
---
kind: Pod
metadata: {namespace: vms, name: virt-launcher-named, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: named}]}
spec: {nodeName: worker-2}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: other-vendor}
spec: {evictionStrategy: LiveMigrate, domain: {cpu: {model: kvm64}}}
---
kind: Pod # want: block VMCannotMigrate "a CPU by AMD"
metadata: {namespace: vms, name: virt-launcher-other-vendor, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: other-vendor}]}
spec: {nodeName: worker-3}
