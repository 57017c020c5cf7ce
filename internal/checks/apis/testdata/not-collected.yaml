# run: pre --to 4.22.0
# missing: apirequestcounts.apiserver.openshift.io
# status: unknown
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
