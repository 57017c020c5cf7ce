# run: pre --to 4.19.20
kind: ClusterVersion
# want: block TargetNotOffered "releases on offer"
metadata: {name: version}
spec: {channel: eus-4.20}
status:
  desired: {version: 4.18.30}
  history: [{state: Completed, version: 4.18.30}]
  availableUpdates: [{version: 4.19.19}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
