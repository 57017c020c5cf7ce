# run: pre --to 4.21.6
kind: ClusterVersion
metadata: {name: version} # want: warn PlatformWarnings "2 other warnings firing: KubeCPUOvercommit, TargetDown"
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: Alert
metadata: {namespace: shop, name: DriverOld, creationTimestamp: 1h ago, labels: {openShiftUpdatePrecheck: "true"}} # want: warn UpdateAlert
warning: true
---
kind: Alert
metadata: {namespace: shop, name: VMCannotBeEvicted, creationTimestamp: 1h ago} # want: warn UpdateAlert
warning: true
---
kind: Alert
metadata: {namespace: shop, name: CheckoutSlow, creationTimestamp: 1h ago}
warning: true
---
kind: Alert
metadata: {namespace: openshift-dns, name: TargetDown, creationTimestamp: 1h ago}
warning: true
---
kind: Alert
metadata: {namespace: openshift-etcd, name: TargetDown, creationTimestamp: 1h ago}
warning: true
---
kind: Alert
metadata: {namespace: kube-system, name: KubeCPUOvercommit, creationTimestamp: 1h ago}
warning: true
