# missing: virtualmachineinstances.kubevirt.io
# status: unknown
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: migrates}
spec: {evictionStrategy: LiveMigrate}
status: {phase: Running, conditions: [{type: LiveMigratable, status: "True"}]}
---
kind: Pod
metadata: {namespace: vms, name: virt-launcher-migrates, labels: {kubevirt.io: virt-launcher, kubevirt.io/created-by: migrates}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: migrates}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: vms, name: kubevirt-disruption-budget-migrates, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: migrates}]}
spec: {minAvailable: 1, selector: {matchLabels: {kubevirt.io/created-by: migrates}}}
