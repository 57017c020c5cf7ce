# run: pre --to 5.0.1
# status: pass
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.22.4}
  history: [{state: Completed, version: 4.22.4}]
  conditions:
  - {type: RetrievedUpdates, status: "False", lastTransitionTime: 2h ago} # want: info GraphUnreachable
