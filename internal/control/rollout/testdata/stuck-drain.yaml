# A PodDisruptionBudget holds the drain of worker-0, and the database is down.
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {role: worker}}, configuration: {name: new}}
---
kind: Node
metadata:
  name: worker-0
  labels: {role: worker}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: new
    machineconfiguration.openshift.io/state: Working
    machineconfiguration.openshift.io/desiredDrain: drain-new
    machineconfiguration.openshift.io/lastAppliedDrain: uncordon-old
spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: 30s ago}]}
---
kind: Pod
metadata: {namespace: shop, name: web-1, labels: {app: web}}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {selector: {matchLabels: {app: web}}}
status: {expectedPods: 1, desiredHealthy: 1, currentHealthy: 1}
---
kind: StatefulSet
metadata: {namespace: shop, name: db}
spec: {replicas: 1}
status: {readyReplicas: 0}
