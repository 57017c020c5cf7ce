# run: pre --to 4.22.0
kind: ClusterVersion
metadata: {name: version} # want: block AdminAckMissing "ack-4.21-api-removals-in-4.22: Check the removed.*oc patch configmap admin-acks -n openshift-config"
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  availableUpdates: [{version: 4.21.6}, {version: 4.22.0}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
---
kind: ConfigMap
metadata: {namespace: openshift-config-managed, name: admin-gates}
data: {ack-4.21-api-removals-in-4.22: Check the removed APIs., ack-4.2-old: Long past., ack-4.20-older: Past.}
---
kind: ConfigMap
metadata: {namespace: openshift-config, name: admin-acks}
data: {ack-4.21-api-removals-in-4.22: "false"}
