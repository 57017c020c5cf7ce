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
  - {type: Upgradeable, status: "False", reason: UpdateInProgress, lastTransitionTime: 2h ago}
