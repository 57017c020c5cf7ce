kind: Node # want: block CloudTaint "24h"
metadata: {name: cluster-api}
spec: {taints: [{key: node.cluster.x-k8s.io/uninitialized, effect: NoSchedule}]}
---
kind: Node # want: block CloudTaint
metadata: {name: cilium}
spec: {taints: [{key: node.cilium.io/agent-not-ready, value: "true", effect: NoSchedule}]}
---
kind: Node # want: info RecentTaint
metadata: {name: new, creationTimestamp: 1m ago}
spec: {taints: [{key: ebs.csi.aws.com/agent-not-ready, effect: NoExecute}]}
---
kind: Node
metadata: {name: rebooting, annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: new, machineconfiguration.openshift.io/state: Working}}
spec: {taints: [{key: node.cilium.io/agent-not-ready, effect: NoSchedule}]}
