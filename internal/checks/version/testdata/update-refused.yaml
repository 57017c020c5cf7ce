# The request starts by itself once the obstacle goes.
kind: ClusterVersion
metadata: {name: version}
spec: {desiredUpdate: {version: 4.22.0}}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  conditions:
  - {type: ReleaseAccepted, status: "False", lastTransitionTime: 2h ago, reason: PreconditionChecks} # want: warn UpdateRefused "4.22.0.*--clear"
