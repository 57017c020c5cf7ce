# run: pre --to 4.19.0-okd-scos.1
kind: ClusterVersion
# want: block TargetNotOffered "releases on offer"
metadata: {name: version}
spec: {channel: stable-scos-4}
status:
  desired: {version: 4.18.0-okd-scos.9}
  history: [{state: Completed, version: 4.18.0-okd-scos.9}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
