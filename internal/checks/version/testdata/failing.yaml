# No operator is to blame.
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  conditions:
  - {type: Failing, status: "True", lastTransitionTime: 2h ago, reason: UpdatePayloadResourceInvalid} # want: block Failing
