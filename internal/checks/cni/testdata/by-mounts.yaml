# An unknown network is known by its mount. An agent that only reads the directory is not one.
kind: DaemonSet
metadata: {namespace: net, name: weaver}
spec:
  template:
    spec:
      hostNetwork: true
      volumes: [{name: cni, hostPath: {path: /etc/cni/net.d/}}]
---
kind: DaemonSet
metadata: {namespace: audit, name: scanner}
spec:
  template:
    spec:
      volumes: [{name: cni, hostPath: {path: /etc/cni/net.d/}}]
      containers: [{name: scan, volumeMounts: [{name: cni, mountPath: /cni, readOnly: true}]}]
---
kind: DaemonSet
metadata: {namespace: shop, name: sdn}
spec:
  template:
    spec:
      containers: [{name: app}]
---
kind: DaemonSet
metadata: {namespace: kube-system, name: cilium-envoy}
spec:
  template:
    spec:
      hostNetwork: true
---
kind: Node
metadata: {name: healthy}
---
kind: Pod
metadata: {namespace: net, name: weaver-healthy, ownerReferences: [{kind: DaemonSet, name: weaver}]}
spec: {nodeName: healthy}
---
kind: Node
metadata: {name: broken}
---
kind: Pod
# want: block PodNotReady
metadata: {namespace: net, name: weaver-broken, ownerReferences: [{kind: DaemonSet, name: weaver}]}
spec: {nodeName: broken}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 1h ago}]
---
kind: Node
# want: warn PodCannotReturn
metadata: {name: left-out}
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
