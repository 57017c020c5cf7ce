# Somebody else is updating the cluster.
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.6}
  history: [{state: Partial, version: 4.21.6}, {state: Completed, version: 4.21.5}]
  conditions:
  - {type: Progressing, status: "True", lastTransitionTime: 2h ago, message: "Working towards 4.21.6"} # want: block UpdateUnderway "Working towards"
