# An add-on may leave nodes out.
kind: DaemonSet
metadata: {namespace: kube-system, name: cilium}
spec:
  template:
    spec:
      hostNetwork: true
      tolerations: [{operator: Exists}]
---
kind: DaemonSet
metadata: {namespace: mesh, name: istio-cni-node}
spec:
  template:
    spec:
      volumes: [{name: cni, hostPath: {path: /etc/cni/net.d/}}]
---
kind: Node
metadata: {name: gpu}
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
---
kind: Pod
metadata: {namespace: kube-system, name: cilium-gpu, ownerReferences: [{kind: DaemonSet, name: cilium}]}
spec: {nodeName: gpu}
---
kind: Node
# want: warn PodCannotReturn "istio-cni-node"
metadata: {name: tainted-since}
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
---
kind: Pod
metadata: {namespace: kube-system, name: cilium-tainted-since, ownerReferences: [{kind: DaemonSet, name: cilium}]}
spec: {nodeName: tainted-since}
---
kind: Pod
metadata: {namespace: mesh, name: istio-cni-node-tainted-since, ownerReferences: [{kind: DaemonSet, name: istio-cni-node}]}
spec: {nodeName: tainted-since}
