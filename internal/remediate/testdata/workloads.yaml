kind: Node
metadata: {name: cordoned}
spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}, {key: NodeWithImpairedVolumes, effect: NoSchedule}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web, annotations: {argocd.argoproj.io/tracking-id: "shop:policy/PodDisruptionBudget:shop/web"}}
spec: {minAvailable: 3}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: pg, ownerReferences: [{kind: Cluster, name: pg}]}
spec: {minAvailable: 1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: kafka, labels: {app.kubernetes.io/managed-by: strimzi-cluster-operator}}
spec: {maxUnavailable: 0}
---
kind: PodDisruptionBudget
metadata: {namespace: openshift-etcd, name: guard}
spec: {minAvailable: 2}
---
kind: Deployment
metadata: {namespace: shop, name: web, labels: {app.kubernetes.io/managed-by: Helm}}
spec: {replicas: 3}
---
kind: Deployment
metadata: {namespace: shop, name: manager, labels: {olm.owner: shop.v1}}
---
kind: StatefulSet
metadata: {namespace: shop, name: scaled}
spec: {replicas: 1}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {namespace: shop, name: load}
spec: {scaleTargetRef: {kind: StatefulSet, name: scaled}}
---
kind: StatefulSet
metadata: {namespace: shop, name: db}
spec: {replicas: 1, template: {spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db}}]}}}
