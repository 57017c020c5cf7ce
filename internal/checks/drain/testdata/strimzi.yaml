kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: Pod
metadata: {namespace: kafka, name: events-kafka-0, labels: {strimzi.io/kind: Kafka, strimzi.io/cluster: events, strimzi.io/name: events-kafka}, ownerReferences: [{apiVersion: core.strimzi.io/v1beta2, kind: StrimziPodSet, name: events-kafka}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: kafka, name: events-kafka-1, labels: {strimzi.io/kind: Kafka, strimzi.io/cluster: events, strimzi.io/name: events-kafka}, ownerReferences: [{apiVersion: core.strimzi.io/v1beta2, kind: StrimziPodSet, name: events-kafka}]}
spec: {nodeName: worker-1}
---
kind: Pod
metadata: {namespace: kafka, name: events-kafka-2, labels: {strimzi.io/kind: Kafka, strimzi.io/cluster: events, strimzi.io/name: events-kafka}, ownerReferences: [{apiVersion: core.strimzi.io/v1beta2, kind: StrimziPodSet, name: events-kafka}]}
spec: {nodeName: worker-2}
---
kind: PodDisruptionBudget
metadata: {namespace: kafka, name: events-kafka}
spec: {minAvailable: 2, selector: {matchLabels: {strimzi.io/name: events-kafka}}}
