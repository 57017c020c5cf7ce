# run: pre --to 4.21.9
# status: pass
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  conditions:
  - {type: RetrievedUpdates, status: "False", lastTransitionTime: 2h ago, reason: RemoteFailed} # want: info GraphUnreachable
