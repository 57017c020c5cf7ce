# run: pre --to 4.21.6
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.6}
  history: [{state: Partial, version: 4.21.6}, {state: Completed, version: 4.21.5}]
