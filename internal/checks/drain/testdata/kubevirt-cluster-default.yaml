kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
apiVersion: kubevirt.io/v1
kind: KubeVirt
metadata: {namespace: openshift-cnv, name: kubevirt}
spec: {configuration: {evictionStrategy: LiveMigrate}}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: inherits}
status: {phase: Running, conditions: [{type: LiveMigratable, status: "False", reason: DisksNotLiveMigratable}]}
---
kind: Pod # want: block VMCannotMigrate
metadata: {namespace: vms, name: virt-launcher-inherits, labels: {kubevirt.io: virt-launcher, kubevirt.io/created-by: inherits}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: inherits}]}
spec: {nodeName: worker-0}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: overrides}
spec: {evictionStrategy: None}
status: {phase: Running, conditions: [{type: LiveMigratable, status: "False", reason: DisksNotLiveMigratable}]}
---
kind: Pod
metadata: {namespace: vms, name: virt-launcher-overrides, labels: {kubevirt.io: virt-launcher, kubevirt.io/created-by: overrides}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: overrides}]}
spec: {nodeName: worker-0}
