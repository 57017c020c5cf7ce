kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
apiVersion: longhorn.io/v1beta2
kind: Setting
metadata: {namespace: longhorn-system, name: node-drain-policy}
value: allow-if-replica-is-stopped
---
kind: Pod
metadata: {namespace: longhorn-system, name: instance-manager-0, labels: {longhorn.io/component: instance-manager, longhorn.io/node: worker-0}, ownerReferences: [{apiVersion: longhorn.io/v1beta2, kind: InstanceManager, name: instance-manager-0}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: longhorn-system, name: instance-manager-0}
spec: {minAvailable: 1, selector: {matchLabels: {longhorn.io/component: instance-manager, longhorn.io/node: worker-0}}}
---
kind: Pod
metadata: {namespace: longhorn-system, name: instance-manager-1, labels: {longhorn.io/component: instance-manager, longhorn.io/node: worker-1}, ownerReferences: [{apiVersion: longhorn.io/v1beta2, kind: InstanceManager, name: instance-manager-1}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: longhorn-system, name: instance-manager-1}
spec: {minAvailable: 1, selector: {matchLabels: {longhorn.io/component: instance-manager, longhorn.io/node: worker-1}}}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: data-r-1}
spec: {volumeName: data, nodeID: worker-1, healthyAt: 9h ago}
status: {currentState: stopped}
