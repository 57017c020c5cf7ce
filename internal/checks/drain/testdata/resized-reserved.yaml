# The pods fit today, and on no node that has updated. Relaxing the budget would take the workload down for good, so that is not offered.
kind: Node
metadata:
  name: worker-0
  labels: {role: worker}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
status:
  capacity: {cpu: "8", memory: 16Gi, pods: "250"}
  allocatable: {cpu: 7500m, memory: 15260Mi, pods: "250"}
---
kind: Node
metadata:
  name: worker-1
  labels: {role: worker}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
status:
  capacity: {cpu: "8", memory: 16Gi, pods: "250"}
  allocatable: {cpu: 7500m, memory: 15260Mi, pods: "250"}
---
kind: Node
metadata:
  name: worker-2
  labels: {role: worker}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
status:
  capacity: {cpu: "8", memory: 16Gi, pods: "250"}
  allocatable: {cpu: 7500m, memory: 15260Mi, pods: "250"}
---
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}}
spec:
  nodeSelector: {matchLabels: {role: worker}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
  configuration: {name: old}
---
kind: MachineConfig
metadata: {name: old}
spec: {config: {ignition: {version: 3.4.0}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: cache}
spec: {replicas: 2, template: {metadata: {labels: {app: cache}}, spec: {containers: [{name: app, resources: {requests: {memory: 10Gi}}}]}}}
---
kind: Pod # want: block ReplacementUnschedulable "systemReserved.* memory of worker-0 from 14.9Gi to 7.9Gi.*Change systemReserved[^\n]*$"
metadata: {namespace: shop, name: cache-0, labels: {app: cache}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cache}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {memory: 10Gi}}}]}
---
kind: Pod
metadata: {namespace: shop, name: cache-1, labels: {app: cache}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cache}]}
spec: {nodeName: worker-1, containers: [{name: app, resources: {requests: {memory: 10Gi}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: cache}
spec: {minAvailable: 1, selector: {matchLabels: {app: cache}}}
---
# proposed
kind: KubeletConfig
metadata: {name: site}
spec: {machineConfigPoolSelector: {matchLabels: {pool: worker}}, kubeletConfig: {systemReserved: {memory: 8Gi}}}
