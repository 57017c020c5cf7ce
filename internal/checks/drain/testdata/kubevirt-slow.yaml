kind: Node # want: warn SlowMigrations "worker-0 take about 69m"
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
apiVersion: kubevirt.io/v1
kind: KubeVirt
metadata: {namespace: openshift-cnv, name: kubevirt}
spec: {configuration: {migrations: {bandwidthPerMigration: 64Mi}}}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: vms, name: erp}
spec: {evictionStrategy: LiveMigrate, domain: {memory: {guest: 256Gi}}}
---
kind: Pod
metadata: {namespace: vms, name: virt-launcher-erp, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: erp}]}
spec: {nodeName: worker-0}
