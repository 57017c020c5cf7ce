kind: Node
metadata: {name: worker-0}
status: {allocatable: {memory: 64Gi}}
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
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: migrates-with-no-budget}
spec: {evictionStrategy: LiveMigrate}
status: {phase: Running, conditions: [{type: LiveMigratable, status: "True"}]}
---
kind: Pod
metadata: {namespace: vms, name: virt-launcher-migrates-with-no-budget, labels: {kubevirt.io: virt-launcher, kubevirt.io/created-by: migrates-with-no-budget}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: migrates-with-no-budget}]}
spec: {nodeName: worker-0}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: local-disk}
spec: {evictionStrategy: LiveMigrate}
status: {phase: Running, conditions: [{type: LiveMigratable, status: "False", reason: DisksNotLiveMigratable}]}
---
kind: Pod # want: block VMCannotMigrate "DisksNotLiveMigratable.*virtctl stop local-disk -n vms"
metadata: {namespace: vms, name: virt-launcher-local-disk, labels: {kubevirt.io: virt-launcher, kubevirt.io/created-by: local-disk}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: local-disk}]}
spec: {nodeName: worker-1}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: local-disk-with-budget}
spec: {evictionStrategy: LiveMigrate}
status: {phase: Running, conditions: [{type: LiveMigratable, status: "False", reason: DisksNotLiveMigratable}]}
---
kind: Pod # want: block VMCannotMigrate
metadata: {namespace: vms, name: virt-launcher-local-disk-with-budget, labels: {kubevirt.io: virt-launcher, kubevirt.io/created-by: local-disk-with-budget}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: local-disk-with-budget}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: vms, name: kubevirt-disruption-budget-local-disk-with-budget, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: local-disk-with-budget}]}
spec: {minAvailable: 1, selector: {matchLabels: {kubevirt.io/created-by: local-disk-with-budget}}}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: if-possible}
spec: {evictionStrategy: LiveMigrateIfPossible}
status: {phase: Running, conditions: [{type: LiveMigratable, status: "False", reason: DisksNotLiveMigratable}]}
---
kind: Pod
metadata: {namespace: vms, name: virt-launcher-if-possible, labels: {kubevirt.io: virt-launcher, kubevirt.io/created-by: if-possible}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: if-possible}]}
spec: {nodeName: worker-1}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: shuts-down}
spec: {evictionStrategy: None}
status: {phase: Running, conditions: [{type: LiveMigratable, status: "False", reason: DisksNotLiveMigratable}]}
---
kind: Pod
metadata: {namespace: vms, name: virt-launcher-shuts-down, labels: {kubevirt.io: virt-launcher, kubevirt.io/created-by: shuts-down}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: shuts-down}]}
spec: {nodeName: worker-1}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: no-strategy}
status: {phase: Running, conditions: [{type: LiveMigratable, status: "False", reason: DisksNotLiveMigratable}]}
---
kind: Pod
metadata: {namespace: vms, name: virt-launcher-no-strategy, labels: {kubevirt.io: virt-launcher, kubevirt.io/created-by: no-strategy}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: no-strategy}]}
spec: {nodeName: worker-1}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: too-big}
spec: {evictionStrategy: LiveMigrate}
status: {phase: Running, conditions: [{type: LiveMigratable, status: "True"}]}
---
kind: Pod # want: block VMCannotMigrate "second launcher.*memory"
metadata: {namespace: vms, name: virt-launcher-too-big, labels: {kubevirt.io: virt-launcher, kubevirt.io/created-by: too-big}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: too-big}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {memory: 40Gi}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: vms, name: kubevirt-disruption-budget-too-big, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: too-big}]}
spec: {minAvailable: 1, selector: {matchLabels: {kubevirt.io/created-by: too-big}}}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: external}
spec: {evictionStrategy: External}
status: {phase: Running, conditions: [{type: LiveMigratable, status: "True"}]}
---
kind: Pod # want: warn OperatorHolds "external"
metadata: {namespace: vms, name: virt-launcher-external, labels: {kubevirt.io: virt-launcher, kubevirt.io/created-by: external}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: external}]}
spec: {nodeName: worker-0}
