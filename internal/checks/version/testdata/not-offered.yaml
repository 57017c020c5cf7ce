# run: pre --to 4.21.9
kind: ClusterVersion
metadata: {name: version} # want: block TargetNotOffered "it offers 4.21.6 and 4.22.0"
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  availableUpdates: [{version: 4.21.6}, {version: 4.22.0}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
