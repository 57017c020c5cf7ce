kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}, configuration: {name: new}}
status: {configuration: {name: old}}
---
kind: MachineConfig
metadata: {name: old}
spec: {config: {ignition: {version: 3.4.0}, passwd: {users: [{name: core, sshAuthorizedKeys: [first]}]}}}
---
kind: MachineConfig
metadata: {name: new}
spec: {config: {ignition: {version: 3.4.0}, passwd: {users: [{name: core, sshAuthorizedKeys: [second]}]}}}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old, machineconfiguration.openshift.io/state: Done}}
---
kind: Node
metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ""}, annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old, machineconfiguration.openshift.io/state: Done}}
---
kind: Network
metadata: {name: cluster}
status: {clusterNetwork: [{cidr: 10.128.0.0/14}, {cidr: "fd01::/48"}], serviceNetwork: [172.30.0.0/16]}
---
kind: ReplicaSet
metadata: {namespace: shop, name: pinned}
spec: {replicas: 1, template: {metadata: {labels: {app: pinned}}, spec: {nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}}}
---
kind: Pod
metadata: {namespace: shop, name: pinned-0, labels: {app: pinned}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}, containers: [{name: nfs, ports: [{containerPort: 2049}]}]}
---
kind: Service
metadata: {namespace: shop, name: pinned}
spec: {clusterIP: 172.30.1.1, selector: {app: pinned}}
---
kind: PersistentVolume # want: info ServerBesideClient
metadata: {name: pinned}
spec: {nfs: {server: "172.30.1.1", path: /}, claimRef: {namespace: shop, name: pinned}}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: pinned}
spec: {volumeName: pinned}
status: {phase: Bound}
---
kind: ReplicaSet
metadata: {namespace: shop, name: pinned-client}
spec: {replicas: 1, template: {metadata: {labels: {app: pinned-client}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: pinned}}]}}}
---
kind: Pod
metadata: {namespace: shop, name: pinned-client-0, labels: {app: pinned-client}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: pinned-client}]}
spec: {nodeName: worker-0, volumes: [{name: data, persistentVolumeClaim: {claimName: pinned}}]}
