# run: pre --pool worker
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
---
kind: Node
metadata:
  name: infra-0
  labels: {node-role.kubernetes.io/infra: ""}
---
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
---
kind: MachineConfigPool
metadata: {name: infra}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
---
kind: Alert
metadata: {namespace: openshift-etcd, name: etcdNoLeader, creationTimestamp: 1h ago} # want: block CriticalAlert "firing for 60m in openshift-etcd: etcd has no leader.*# Runbook: https://example.com/etcd"
summary: etcd has no leader.
runbook: https://example.com/etcd
---
kind: Alert
metadata: {namespace: shop, name: CheckoutDown, creationTimestamp: 1h ago} # want: warn CriticalAlert
---
kind: Alert
metadata: {namespace: openshift-monitoring, name: DiskFull, creationTimestamp: 1h ago} # want: warn CriticalAlert "on infra-0"
nodes: [infra-0]
---
kind: Alert
metadata: {namespace: openshift-monitoring, name: RAIDDegraded, creationTimestamp: 1h ago} # want: block CriticalAlert
nodes: [infra-0, worker-0]
