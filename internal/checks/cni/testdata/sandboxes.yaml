# Each node is Ready, and has a pod that waits for its network.
kind: Node # want: block ConfigMissing "is Ready, but .*shop/cri-o"
metadata: {name: cri-o}
status: {conditions: [{type: Ready, status: "True", lastTransitionTime: 9h ago}]}
---
kind: Pod
metadata: {namespace: shop, name: cri-o, creationTimestamp: 20m ago}
spec: {nodeName: cri-o}
status: {phase: Pending}
---
kind: Event
metadata: {namespace: shop, name: cri-o}
involvedObject: {kind: Pod, name: cri-o}
reason: FailedCreatePodSandBox
lastTimestamp: 1m ago
message: "No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?"
---
kind: Node # want: block ConfigMissing "10-ovn-kubernetes.conf"
metadata: {name: multus}
status: {conditions: [{type: Ready, status: "True", lastTransitionTime: 9h ago}]}
---
kind: Pod
metadata: {namespace: shop, name: multus, creationTimestamp: 20m ago}
spec: {nodeName: multus}
status: {phase: Pending}
---
kind: Event
metadata: {namespace: shop, name: multus}
involvedObject: {kind: Pod, name: multus}
reason: FailedCreatePodSandBox
lastTimestamp: 1m ago
message: "still waiting for readinessindicatorfile @ /var/run/multus/cni/net.d/10-ovn-kubernetes.conf"
---
kind: Node
metadata: {name: other-fault}
status: {conditions: [{type: Ready, status: "True", lastTransitionTime: 9h ago}]}
---
kind: Pod
metadata: {namespace: shop, name: other-fault, creationTimestamp: 20m ago}
spec: {nodeName: other-fault}
status: {phase: Pending}
---
kind: Event
metadata: {namespace: shop, name: other-fault}
involvedObject: {kind: Pod, name: other-fault}
reason: FailedCreatePodSandBox
lastTimestamp: 1m ago
message: "failed to allocate for range 0: no IP addresses available"
---
kind: Node
metadata: {name: long-ago}
status: {conditions: [{type: Ready, status: "True", lastTransitionTime: 9h ago}]}
---
kind: Pod
metadata: {namespace: shop, name: long-ago, creationTimestamp: 2h ago}
spec: {nodeName: long-ago}
status: {phase: Pending}
---
kind: Event
metadata: {namespace: shop, name: long-ago}
involvedObject: {kind: Pod, name: long-ago}
reason: FailedCreatePodSandBox
lastTimestamp: 50m ago
message: "No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?"
---
kind: Node
metadata: {name: while-booting}
status: {conditions: [{type: Ready, status: "True", lastTransitionTime: 10m ago}]}
---
kind: Pod
metadata: {namespace: shop, name: while-booting, creationTimestamp: 20m ago}
spec: {nodeName: while-booting}
status: {phase: Pending}
---
kind: Event
metadata: {namespace: shop, name: while-booting}
involvedObject: {kind: Pod, name: while-booting}
reason: FailedCreatePodSandBox
lastTimestamp: 9m ago
message: "No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?"
---
kind: Node
metadata: {name: new-pod}
status: {conditions: [{type: Ready, status: "True", lastTransitionTime: 9h ago}]}
---
kind: Pod
metadata: {namespace: shop, name: new-pod, creationTimestamp: 1m ago}
spec: {nodeName: new-pod}
status: {phase: Pending}
---
kind: Event
metadata: {namespace: shop, name: new-pod}
involvedObject: {kind: Pod, name: new-pod}
reason: FailedCreatePodSandBox
lastTimestamp: 1m ago
message: "No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?"
---
kind: Node
metadata: {name: got-its-address}
status: {conditions: [{type: Ready, status: "True", lastTransitionTime: 9h ago}]}
---
kind: Pod
metadata: {namespace: shop, name: got-its-address, creationTimestamp: 20m ago}
spec: {nodeName: got-its-address}
status: {phase: Pending, podIP: 10.128.0.9}
---
kind: Event
metadata: {namespace: shop, name: got-its-address}
involvedObject: {kind: Pod, name: got-its-address}
reason: FailedCreatePodSandBox
lastTimestamp: 1m ago
message: "No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?"
---
kind: Node
metadata: {name: name-reused}
status: {conditions: [{type: Ready, status: "True", lastTransitionTime: 9h ago}]}
---
kind: Pod
metadata: {namespace: shop, name: name-reused, creationTimestamp: 20m ago}
spec: {nodeName: name-reused}
status: {phase: Pending}
---
kind: Event
metadata: {namespace: shop, name: name-reused}
involvedObject: {kind: Pod, name: name-reused, uid: earlier}
reason: FailedCreatePodSandBox
lastTimestamp: 1m ago
message: "No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?"
