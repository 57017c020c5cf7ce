# run: post
# baseline: before/upgrade.yaml
kind: ClusterVersion
metadata: {name: version} # want: block NotArrived "at 4.21.5, not 4.21.6; the update was refused"
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  conditions:
  - {type: ReleaseAccepted, status: "False", lastTransitionTime: 2h ago, reason: RetrievePayload}
