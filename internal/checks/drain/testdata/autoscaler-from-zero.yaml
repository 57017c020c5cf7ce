kind: Node
metadata: {name: worker-0, annotations: {machine.openshift.io/machine: openshift-machine-api/large-x7k2p}}
---
kind: Node
metadata: {name: worker-1, annotations: {machine.openshift.io/machine: openshift-machine-api/small-b4n9q}}
status: {allocatable: {cpu: 1}}
---
kind: Pod
metadata: {namespace: openshift-machine-api, name: cluster-autoscaler-default-0, labels: {k8s-app: cluster-autoscaler}}
spec: {nodeName: worker-1}
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata: {namespace: openshift-machine-api, name: spare, annotations: {machine.openshift.io/vCPU: "8", machine.openshift.io/memoryMb: "32768"}}
spec: {replicas: 0}
---
apiVersion: autoscaling.openshift.io/v1beta1
kind: MachineAutoscaler
metadata: {namespace: openshift-machine-api, name: spare}
spec: {minReplicas: 0, maxReplicas: 1, scaleTargetRef: {kind: MachineSet, name: spare}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web}
spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, resources: {requests: {cpu: 3}}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 3}}}]}
---
kind: Pod # want: warn ReplacementUnschedulable "MachineSet spare"
metadata: {namespace: shop, name: web-1, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, resources: {requests: {cpu: 3}}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
