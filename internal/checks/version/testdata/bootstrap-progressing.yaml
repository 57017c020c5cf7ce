# run: pre --to 4.21.6
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  availableUpdates: [{version: 4.21.6}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
---
kind: Namespace
metadata: {name: kube-system}
---
kind: ConfigMap
metadata: {namespace: kube-system, name: bootstrap}
data: {status: progressing} # want: warn BootstrapIncomplete "oc patch"
