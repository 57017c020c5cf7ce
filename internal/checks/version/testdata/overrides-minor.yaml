# run: pre --to 4.23.0
kind: ClusterVersion
metadata: {name: version} # want: block Overrides
spec: {overrides: [{kind: Deployment, group: apps, namespace: openshift-dns-operator, name: dns-operator, unmanaged: true}]}
status:
  desired: {version: 4.22.1}
  history: [{state: Completed, version: 4.22.1}]
  availableUpdates: [{version: 4.23.0}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
