# run: pre --to 4.23.0
kind: ClusterVersion
metadata: {name: version} # want: block TargetUnsupported "through 4.22"
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  conditions:
  - {type: RetrievedUpdates, status: "False", lastTransitionTime: 2h ago} # want: info GraphUnreachable
