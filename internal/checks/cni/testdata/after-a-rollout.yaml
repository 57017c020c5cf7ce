# run: post
# A node that a rollout has just finished with gets no grace.
kind: DaemonSet
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node}
spec:
  template:
    spec:
      hostNetwork: true
      nodeSelector: {kubernetes.io/os: linux}
      tolerations: [{operator: Exists}]
---
kind: Node
# want: block ConfigMissing "oc delete pod ovnkube-node-worker-0"
metadata: {name: worker-0, creationTimestamp: 2m ago}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 10s ago, message: "NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/"}]
---
kind: Pod
# want: info Starting
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-worker-0, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: worker-0}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 10s ago}]
