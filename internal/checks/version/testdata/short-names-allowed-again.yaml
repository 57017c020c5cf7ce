# run: pre --to 4.21.2
kind: ClusterVersion
metadata: {name: version} # want: info GraphUnreachable
status:
  desired: {version: 4.20.9}
  history: [{state: Completed, version: 4.20.9}]
---
kind: Pod
metadata: {namespace: shop, name: short}
spec:
  initContainers: [{name: init, image: "busybox"}]
  containers: [{name: main, image: "acme/web:1"}]
