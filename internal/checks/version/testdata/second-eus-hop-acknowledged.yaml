# run: pre --to 4.22.3
kind: ClusterVersion
metadata: {name: version}
spec: {channel: eus-4.22}
status:
  desired: {version: 4.21.9}
  history: [{state: Completed, version: 4.21.9}]
  availableUpdates: [{version: 4.22.3}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
  - {type: Upgradeable, status: "False", reason: MultipleReasons, lastTransitionTime: 2h ago}
  - {type: UpgradeableUpgradeInProgress, status: "False", reason: UpdateInProgress, lastTransitionTime: 2h ago}
  - {type: UpgradeableAdminAckRequired, status: "False", reason: AdminAckRequired, lastTransitionTime: 2h ago}
---
kind: ConfigMap
metadata: {namespace: openshift-config-managed, name: admin-gates}
data: {ack-4.21-apis: Check your clients.}
---
kind: ConfigMap
metadata: {namespace: openshift-config, name: admin-acks}
data: {ack-4.21-apis: "true"}
