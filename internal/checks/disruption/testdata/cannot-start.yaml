kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
apiVersion: v1
kind: ConfigMap
metadata: {namespace: shop, name: kube-root-ca.crt}
---
kind: ReplicaSet # want: block NeverReturns "stays down: the replacement will not start: its ConfigMap shop/settings"
metadata: {namespace: shop, name: web}
spec: {replicas: 1, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, envFrom: [{configMapRef: {name: settings}}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: web-0, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}
spec: {nodeName: worker-0, containers: [{name: app, envFrom: [{configMapRef: {name: settings}}]}]}
