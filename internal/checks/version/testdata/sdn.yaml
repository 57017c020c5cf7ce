# run: pre --to 4.17.3
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.16.9}
  history: [{state: Completed, version: 4.16.9}]
  availableUpdates: [{version: 4.17.3}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
---
kind: Network
metadata: {name: cluster}
status: {networkType: OpenShiftSDN} # want: block SDNRemoved
