# run: pre --to 4.21.6
kind: ClusterVersion
metadata: {name: version} # want: block Overrides "(?s)switches Sigstore signatures off.*-p '..\S+overrides/1/name\S+dns-operator\S+overrides/1...'$"
spec:
  overrides:
  - {kind: ClusterImagePolicy, group: config.openshift.io, name: openshift, unmanaged: true}
  - {kind: Deployment, group: apps, namespace: openshift-dns-operator, name: dns-operator, unmanaged: true}
status:
  desired: {version: 4.21.5}
  availableUpdates: [{version: 4.21.6}]
  conditions: [{type: RetrievedUpdates, status: "True"}]
