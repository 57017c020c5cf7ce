kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: master-0, labels: {master: ""}}
---
kind: MachineConfigPool
metadata: {name: master}
spec: {nodeSelector: {matchLabels: {master: ""}}}
---
kind: ReplicaSet
metadata: {namespace: shop, name: web-5f, ownerReferences: [{kind: Deployment, name: web}]}
---
kind: Pod
metadata: {namespace: shop, name: web-5f-a, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web-5f}]}
spec:
  nodeName: worker-0
  containers: [{name: web, image: "web:latest", env: [{name: DEBUG, value: "1"}]}]
---
kind: Pod
metadata: {namespace: shop, name: web-5f-b, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web-5f}]}
spec:
  nodeName: worker-0
  containers: [{name: web, image: "web:latest"}]
---
kind: Pod
metadata: {namespace: blog, name: "db[0]; true"}
spec:
  nodeName: master-0
  containers: [{name: db, image: "db:16"}]
---
apiVersion: example.com/v1
kind: Widget
metadata: {namespace: shop, name: w}
spec: {size: 3, runner: {env: [{name: TOKEN, value: hunter2}]}}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: 50-bare}
spec: {}
