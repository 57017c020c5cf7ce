# run: pre --to 4.22.3
kind: ClusterVersion
metadata: {name: version} # want: block TargetNotOffered "oc adm upgrade channel stable-4.22"
spec: {channel: stable-4.21}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  availableUpdates: [{version: 4.21.6}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
