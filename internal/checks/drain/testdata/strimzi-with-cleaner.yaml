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
spec: {minAvailable: 3, selector: {matchLabels: {strimzi.io/name: events-kafka}}}
---
kind: ValidatingWebhookConfiguration
metadata: {name: strimzi-drain-cleaner}
webhooks: [{name: strimzi-drain-cleaner.strimzi.io, clientConfig: {service: {namespace: cleaner, name: strimzi-drain-cleaner}}}]
---
kind: ReplicaSet
metadata: {namespace: cleaner, name: strimzi-drain-cleaner}
spec: {replicas: 1, template: {metadata: {labels: {app: strimzi-drain-cleaner}}}}
---
kind: Pod
metadata: {namespace: cleaner, name: strimzi-drain-cleaner-0, labels: {app: strimzi-drain-cleaner}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: strimzi-drain-cleaner}]}
spec: {nodeName: worker-2}
