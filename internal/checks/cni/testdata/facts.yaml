# The files show what the API cannot.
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
metadata: {name: healthy}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-healthy, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: healthy}
---
kind: NodeFacts
metadata: {name: healthy}
cni:
  - {path: /etc/kubernetes/cni/net.d, reader: cri-o, winner: 00-multus.conf, files: [{name: 00-multus.conf}, {name: 99-junk.conf, fault: invalid}]}
---
kind: Node
# want: block ConfigMissing "/run/multus/cni/net.d/10-net.conf is missing.*oc delete pod ovnkube-node-ready-without-file"
metadata: {name: ready-without-file}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-ready-without-file, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: ready-without-file}
---
kind: NodeFacts
metadata: {name: ready-without-file}
cni:
  - {path: /etc/kubernetes/cni/net.d, reader: cri-o, winner: 00-multus.conf, files: [{name: 00-multus.conf}, {name: 99-junk.conf, fault: invalid}]}
  - {path: /run/multus/cni/net.d, reader: multus, fault: missing, detail: /run/multus/cni/net.d/10-net.conf is missing}
---
kind: Node
# want: block ConfigBroken "10-net.conf is empty"
metadata: {name: emptied, creationTimestamp: 1m ago}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 2s ago, message: "NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/"}]
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-emptied, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: emptied}
---
kind: NodeFacts
metadata: {name: emptied}
cni:
  - {path: /etc/cni/net.d, reader: containerd, fault: empty, detail: /etc/cni/net.d/10-net.conf is empty}
---
kind: Node
# want: block ConfigBroken "needs the plugin bridge"
metadata: {name: no-binary}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-no-binary, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: no-binary}
---
kind: NodeFacts
metadata: {name: no-binary}
cni:
  - {path: /run/multus/cni/net.d, reader: multus, fault: pluginMissing, detail: /run/multus/cni/net.d/10-net.conf needs the plugin bridge}
---
kind: Node
# want: warn ConfigSkipped "uses 87-podman.conflist"
metadata: {name: fell-through}
---
kind: Pod
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node-fell-through, ownerReferences: [{kind: DaemonSet, name: ovnkube-node}]}
spec: {nodeName: fell-through}
---
kind: NodeFacts
metadata: {name: fell-through}
cni:
  - {path: /etc/cni/net.d, reader: cri-o, winner: 87-podman.conflist, files: [{name: 10-net.conf, fault: empty, detail: it is empty}, {name: 87-podman.conflist}]}
