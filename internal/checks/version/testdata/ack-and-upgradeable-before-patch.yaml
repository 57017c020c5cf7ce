# run: pre --to 4.21.6
# status: pass
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  availableUpdates: [{version: 4.21.6}, {version: 4.22.0}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
  - {type: Upgradeable, status: "False", lastTransitionTime: 2h ago, reason: AdminAckRequired}
---
kind: ConfigMap
metadata: {namespace: openshift-config-managed, name: admin-gates}
data: {ack-4.21-api-removals-in-4.22: Check the removed APIs., ack-4.2-old: Long past., ack-4.20-older: Past.}
---
kind: ClusterOperator
metadata: {name: etcd}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Upgradeable, status: "False", lastTransitionTime: 2h ago}
