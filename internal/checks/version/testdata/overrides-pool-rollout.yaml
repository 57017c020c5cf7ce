# status: pass
kind: ClusterVersion
metadata: {name: version} # want: info Overrides
spec: {overrides: [{kind: Deployment, group: apps, namespace: openshift-dns-operator, name: dns-operator, unmanaged: true}]}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
