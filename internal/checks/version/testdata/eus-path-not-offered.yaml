# run: pre --to 4.22.3 --hold-workers
kind: ClusterVersion
# want: block TargetNotOffered "(?s)to 4.21.*channel eus-4.22$"
# want: info EUSPath "Choose a release of 4.21 "
metadata: {name: version}
spec: {channel: eus-4.20}
status:
  desired: {version: 4.20.5}
  history: [{state: Completed, version: 4.20.5}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
