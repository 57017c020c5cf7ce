# run: pre
# status: pass
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: Alert
metadata: {namespace: openshift-dns, name: TargetDown, creationTimestamp: 1h ago}
warning: true
---
kind: Alert
metadata: {namespace: shop, name: VMCannotBeEvicted, creationTimestamp: 1h ago}
warning: true
