# run: post
kind: Node
metadata: {name: worker-0}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web-1, ownerReferences: [{kind: Deployment, name: web}]}
---
kind: Pod
# want: block BarePodRejected "NodeAffinity"
metadata: {namespace: shop, name: bare}
spec: {nodeName: worker-0}
status: {phase: Failed, reason: NodeAffinity, message: "Predicate NodeAffinity failed"}
---
kind: Pod
# want: block BarePodRejected
metadata: {namespace: shop, name: gpu}
spec: {nodeName: worker-0}
status: {phase: Failed, reason: UnexpectedAdmissionError}
---
kind: Pod
# want: block BarePodRejected
metadata: {namespace: shop, name: pressed}
spec: {nodeName: worker-0}
status: {phase: Failed, reason: Evicted, message: "Pod was rejected: The node had condition"}
---
kind: Pod
# want: warn PodRejected "2 pods.*oc delete pod -n shop -- web-a web-b" on Deployment shop/web
metadata: {namespace: shop, name: web-a, ownerReferences: [{kind: ReplicaSet, name: web-1}]}
spec: {nodeName: worker-0}
status: {phase: Failed, reason: OutOfcpu}
---
kind: Pod
metadata: {namespace: shop, name: web-b, ownerReferences: [{kind: ReplicaSet, name: web-1}]}
spec: {nodeName: worker-0}
status: {phase: Failed, reason: OutOfcpu}
---
kind: Pod
# want: warn BarePodRejected
metadata: {namespace: openshift-etcd, name: guard}
spec: {nodeName: worker-0}
status: {phase: Failed, reason: NodeAffinity}
---
kind: Pod
metadata: {namespace: openshift-etcd, name: installer-5}
spec: {nodeName: worker-0}
status: {phase: Failed}
---
kind: Pod
metadata: {namespace: shop, name: timed-out}
spec: {nodeName: worker-0}
status: {phase: Failed, reason: DeadlineExceeded}
