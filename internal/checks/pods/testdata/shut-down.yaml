# run: post
kind: Node
metadata: {name: worker-0}
---
kind: Pod # want: block BarePodRejected "node shutdown"
metadata: {namespace: shop, name: bare}
spec: {nodeName: worker-0}
status: {phase: Failed, reason: Terminated, message: Pod was terminated in response to imminent node shutdown.}
---
kind: Pod
metadata: {namespace: shop, name: replaced, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0}
status: {phase: Failed, reason: Terminated, message: Pod was terminated in response to imminent node shutdown.}
---
kind: Pod
metadata: {namespace: openshift-etcd, name: etcd-guard}
spec: {nodeName: worker-0}
status: {phase: Failed, reason: Terminated, message: Pod was terminated in response to imminent node shutdown.}
