# run: post
# baseline: before/upgrade.yaml
# status: pass
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.6}
  history: [{state: Completed, version: 4.21.6}, {state: Partial, version: 4.21.5}]
