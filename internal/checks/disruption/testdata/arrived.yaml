# run: post
# status: skip
kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}, configuration: {name: new}}
status: {configuration: {name: new}}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: new, machineconfiguration.openshift.io/desiredConfig: new, machineconfiguration.openshift.io/state: Done}}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: new, machineconfiguration.openshift.io/desiredConfig: new, machineconfiguration.openshift.io/state: Done}}
---
kind: Pod
metadata: {namespace: shop, name: bare}
spec: {nodeName: worker-0}
