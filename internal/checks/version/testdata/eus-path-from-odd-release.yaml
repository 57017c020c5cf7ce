# run: pre --to 4.23.0 --hold-workers
kind: ClusterVersion
# want: block TargetUnsupported
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
