# run: pre --to 4.21.6
# missing: apirequestcounts.apiserver.openshift.io
# status: skip
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
