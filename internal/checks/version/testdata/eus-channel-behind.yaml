# run: pre --to 4.19.20
kind: ClusterVersion
# want: block TargetNotOffered "channel eus-4.20$"
metadata: {name: version}
spec: {channel: eus-4.18}
status:
  desired: {version: 4.18.30}
  history: [{state: Completed, version: 4.18.30}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
