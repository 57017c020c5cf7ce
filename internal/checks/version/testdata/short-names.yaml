# run: pre --to 4.21.1
kind: ClusterVersion
metadata: {name: version} # want: info GraphUnreachable
status:
  desired: {version: 4.20.9}
  history: [{state: Completed, version: 4.20.9}]
---
kind: Pod
metadata: {namespace: shop, name: short} # want: warn ReleaseFault "acme/web:1 and busybox:1.36 .rule short-image-names"
spec:
  initContainers: [{name: init, image: "busybox:1.36"}]
  containers: [{name: main, image: "acme/web:1"}]
---
kind: Pod
metadata: {namespace: shop, name: full}
spec:
  initContainers: [{name: init, image: "localhost/init"}]
  containers: [{name: main, image: "registry:5000/web"}]
---
kind: Pod
metadata: {namespace: shop, name: dotted}
spec:
  initContainers: [{name: init, image: "example.com/init"}]
  containers: [{name: main, image: "example.com/a/web:1"}]
