# run: post
# baseline: before/updating.yaml
# The baseline saw the same update, and must not soften this.
kind: ClusterVersion
metadata: {name: version} # want: block NotArrived
status:
  desired: {version: 4.21.6}
  history: [{state: Partial, version: 4.21.6}, {state: Completed, version: 4.21.5}]
