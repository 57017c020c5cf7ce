# run: pre --to 4.22.0
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  availableUpdates: [{version: 4.21.6}, {version: 4.22.0}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
  - {type: Upgradeable, status: "False", lastTransitionTime: 2h ago, reason: ResourceDeletesInProgress} # want: block NotUpgradeable "ResourceDeletes"
