kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
# A second database would open the same files.
kind: StatefulSet
metadata: {namespace: shop, name: db}
spec: {replicas: 1, template: {metadata: {labels: {app: db}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db}}]}}}
---
kind: Pod # want: block BudgetExhausted "^[^\n]*\n# For the rollout, let it go down to 0[^\n]*\noc patch[^\n]*$"
metadata: {namespace: shop, name: db-0, labels: {app: db}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: db}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: db}
spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: db}
spec: {accessModes: [ReadWriteOnce]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: files}
spec: {replicas: 1, template: {metadata: {labels: {app: files}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: files}}]}}}
---
kind: Pod # want: block BudgetExhausted "^[^\n]*\n# For the rollout, let it go down to 0[^\n]*\noc patch[^\n]*$"
metadata: {namespace: shop, name: files-0, labels: {app: files}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: files}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: files}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: files}
spec: {minAvailable: 1, selector: {matchLabels: {app: files}}}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: files}
spec: {accessModes: [ReadWriteMany]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: host}
spec: {replicas: 1, template: {metadata: {labels: {app: host}}, spec: {volumes: [{name: data, hostPath: {path: /var/data}}]}}}
---
kind: Pod # want: block BudgetExhausted "^[^\n]*\n# For the rollout, let it go down to 0[^\n]*\noc patch[^\n]*$"
metadata: {namespace: shop, name: host-0, labels: {app: host}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: host}]}
spec: {nodeName: worker-0, volumes: [{name: data, hostPath: {path: /var/data}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: host}
spec: {minAvailable: 1, selector: {matchLabels: {app: host}}}
---
# Each replica gets a claim of its own.
kind: StatefulSet
metadata: {namespace: shop, name: own}
spec: {replicas: 1, template: {metadata: {labels: {app: own}}}, volumeClaimTemplates: [{metadata: {name: data}}]}
---
kind: Pod # want: block BudgetExhausted "oc scale statefulset own -n shop --replicas=2"
metadata: {namespace: shop, name: own-0, labels: {app: own}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: own}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: data-own-0}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: own}
spec: {minAvailable: 1, selector: {matchLabels: {app: own}}}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data-own-0}
spec: {accessModes: [ReadWriteOnce]}
---
# No local volume is free for a second one.
kind: StatefulSet
metadata: {namespace: shop, name: local}
spec: {replicas: 1, template: {metadata: {labels: {app: local}}}, volumeClaimTemplates: [{metadata: {name: data}}]}
---
kind: Pod # want: block BudgetExhausted "^[^\n]*\n# For the rollout, let it go down to 0[^\n]*\noc patch[^\n]*$"
metadata: {namespace: shop, name: local-0, labels: {app: local}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: local}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: data-local-0}}]}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: local}
spec: {minAvailable: 1, selector: {matchLabels: {app: local}}}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data-local-0}
spec: {accessModes: [ReadWriteOnce], volumeName: disk}
---
kind: PersistentVolume
metadata: {name: disk}
spec: {local: {path: /mnt/disk}}
---
# Both replicas would be on the node that drains.
kind: ReplicaSet
metadata: {namespace: shop, name: pinned}
spec: {replicas: 1, template: {metadata: {labels: {app: pinned}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}}}}
---
kind: Pod # want: block BudgetExhausted "^[^\n]*\n# For the rollout, let it go down to 0[^\n]*\noc patch[^\n]*$"
metadata: {namespace: shop, name: pinned-0, labels: {app: pinned}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: pinned}
spec: {minAvailable: 1, selector: {matchLabels: {app: pinned}}}
---
# The second replica would be refused.
kind: ReplicaSet
metadata: {namespace: capped, name: capped}
spec: {replicas: 1, template: {metadata: {labels: {app: capped}}}}
---
kind: Pod # want: block BudgetExhausted "^[^\n]*\n# For the rollout, let it go down to 0[^\n]*\noc patch[^\n]*$"
metadata: {namespace: capped, name: capped-0, labels: {app: capped}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: capped}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: capped, name: capped}
spec: {minAvailable: 1, selector: {matchLabels: {app: capped}}}
---
kind: ResourceQuota
metadata: {namespace: capped, name: pods}
spec: {hard: {pods: "1"}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: scaled}
spec: {replicas: 1, template: {metadata: {labels: {app: scaled}}}}
---
kind: Pod # want: block BudgetExhausted "oc patch horizontalpodautoscaler load .*"minReplicas":2,"maxReplicas":5"
metadata: {namespace: shop, name: scaled-0, labels: {app: scaled}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: scaled}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: scaled}
spec: {minAvailable: 1, selector: {matchLabels: {app: scaled}}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {namespace: shop, name: load}
spec: {minReplicas: 1, maxReplicas: 5, scaleTargetRef: {kind: ReplicaSet, name: scaled}}
