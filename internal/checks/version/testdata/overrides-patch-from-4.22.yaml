# run: pre --to 4.22.2
kind: ClusterVersion
metadata: {name: version} # want: warn Overrides
spec: {overrides: [{kind: Deployment, group: apps, namespace: openshift-dns-operator, name: dns-operator, unmanaged: true}]}
status:
  desired: {version: 4.22.1}
  history: [{state: Completed, version: 4.22.1}]
  availableUpdates: [{version: 4.22.2}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
