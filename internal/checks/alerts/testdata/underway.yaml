# run: pre --underway
kind: Node
metadata:
  name: master-0
  labels: {node-role.kubernetes.io/master: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: new
---
kind: Alert
metadata: {namespace: openshift-etcd, name: etcdMembersDown, creationTimestamp: 12m ago}
---
kind: Alert
metadata: {namespace: openshift-etcd, name: etcdNoLeader, creationTimestamp: 2h ago} # want: block CriticalAlert
