# Three masters and three workers. Every pod is ready and the budget allows a disruption, yet:
#  - both replicas of shop/web run on worker-0, and no other worker has the CPU for one;
#  - worker-1 has an old taint that the CNI DaemonSet does not tolerate.
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {name: version}
spec: {clusterID: 00000000-0000-4000-8000-000000000000, channel: stable-4.21}
status:
  desired: {version: 4.21.5}
  history: [{version: 4.21.5, state: Completed, startedTime: "2026-05-01T09:00:00Z", completionTime: "2026-05-01T09:00:00Z"}]
  conditions:
  - {type: Available, status: "True", lastTransitionTime: "2026-05-01T09:00:00Z"}
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: "2026-06-01T12:00:00Z"}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: etcd}
status: {conditions: [{type: Available, status: "True"}, {type: Degraded, status: "False"}]}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: machine-config}
status: {conditions: [{type: Available, status: "True"}, {type: Degraded, status: "False"}]}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: network}
status: {conditions: [{type: Available, status: "True"}, {type: Degraded, status: "False"}]}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: rendered-master-1}
status: {configuration: {name: rendered-master-1}}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: rendered-master-1}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-worker-1}
status: {configuration: {name: rendered-worker-1}}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: rendered-worker-1}
---
apiVersion: v1
kind: Node
metadata:
  name: master-0
  labels: {node-role.kubernetes.io/master: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-master-1
    machineconfiguration.openshift.io/desiredConfig: rendered-master-1
    machineconfiguration.openshift.io/state: Done
spec: {taints: [{key: node-role.kubernetes.io/master, effect: NoSchedule}]}
status:
  allocatable: {cpu: "8", memory: 32Gi, pods: "250"}
  conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-05-01T09:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata:
  name: master-1
  labels: {node-role.kubernetes.io/master: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-master-1
    machineconfiguration.openshift.io/desiredConfig: rendered-master-1
    machineconfiguration.openshift.io/state: Done
spec: {taints: [{key: node-role.kubernetes.io/master, effect: NoSchedule}]}
status:
  allocatable: {cpu: "8", memory: 32Gi, pods: "250"}
  conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-05-01T09:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata:
  name: master-2
  labels: {node-role.kubernetes.io/master: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-master-1
    machineconfiguration.openshift.io/desiredConfig: rendered-master-1
    machineconfiguration.openshift.io/state: Done
spec: {taints: [{key: node-role.kubernetes.io/master, effect: NoSchedule}]}
status:
  allocatable: {cpu: "8", memory: 32Gi, pods: "250"}
  conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-05-01T09:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-worker-1
    machineconfiguration.openshift.io/desiredConfig: rendered-worker-1
    machineconfiguration.openshift.io/state: Done
status:
  allocatable: {cpu: "8", memory: 32Gi, pods: "250"}
  conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-05-01T09:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata:
  name: worker-1
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-worker-1
    machineconfiguration.openshift.io/desiredConfig: rendered-worker-1
    machineconfiguration.openshift.io/state: Done
spec: {taints: [{key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}]}
status:
  allocatable: {cpu: "8", memory: 32Gi, pods: "250"}
  conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-05-01T09:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata:
  name: worker-2
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-worker-1
    machineconfiguration.openshift.io/desiredConfig: rendered-worker-1
    machineconfiguration.openshift.io/state: Done
status:
  allocatable: {cpu: "2", memory: 32Gi, pods: "250"}
  conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-05-01T09:00:00Z"}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {namespace: openshift-ovn-kubernetes, name: ovnkube-node, uid: ovnkube-node}
spec:
  template:
    spec: {hostNetwork: true, tolerations: [{key: node-role.kubernetes.io/master, operator: Exists}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-ovn-kubernetes
  name: ovnkube-node-2hx8d
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: ovnkube-node, uid: ovnkube-node, controller: true}]
spec: {nodeName: master-0}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-ovn-kubernetes
  name: ovnkube-node-5tq7m
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: ovnkube-node, uid: ovnkube-node, controller: true}]
spec: {nodeName: master-1}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-ovn-kubernetes
  name: ovnkube-node-7bw4k
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: ovnkube-node, uid: ovnkube-node, controller: true}]
spec: {nodeName: master-2}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-ovn-kubernetes
  name: ovnkube-node-9zr6c
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: ovnkube-node, uid: ovnkube-node, controller: true}]
spec: {nodeName: worker-0}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-ovn-kubernetes
  name: ovnkube-node-c4vn2
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: ovnkube-node, uid: ovnkube-node, controller: true}]
spec: {nodeName: worker-1}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-ovn-kubernetes
  name: ovnkube-node-f8kp5
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: ovnkube-node, uid: ovnkube-node, controller: true}]
spec: {nodeName: worker-2}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {namespace: openshift-machine-config-operator, name: machine-config-daemon, uid: machine-config-daemon}
spec:
  template:
    spec: {hostNetwork: true, tolerations: [{operator: Exists}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-machine-config-operator
  name: machine-config-daemon-4jd9s
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: machine-config-daemon, uid: machine-config-daemon, controller: true}]
spec: {nodeName: master-0}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-machine-config-operator
  name: machine-config-daemon-6mw2t
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: machine-config-daemon, uid: machine-config-daemon, controller: true}]
spec: {nodeName: master-1}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-machine-config-operator
  name: machine-config-daemon-8gc5x
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: machine-config-daemon, uid: machine-config-daemon, controller: true}]
spec: {nodeName: master-2}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-machine-config-operator
  name: machine-config-daemon-b7lq4
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: machine-config-daemon, uid: machine-config-daemon, controller: true}]
spec: {nodeName: worker-0}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-machine-config-operator
  name: machine-config-daemon-h2zf6
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: machine-config-daemon, uid: machine-config-daemon, controller: true}]
spec: {nodeName: worker-1}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-machine-config-operator
  name: machine-config-daemon-k5rn8
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: machine-config-daemon, uid: machine-config-daemon, controller: true}]
spec: {nodeName: worker-2}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: openshift-etcd, name: etcd-master-0, annotations: {kubernetes.io/config.mirror: etcd}}
spec: {nodeName: master-0}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: openshift-etcd, name: etcd-master-1, annotations: {kubernetes.io/config.mirror: etcd}}
spec: {nodeName: master-1}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: openshift-etcd, name: etcd-master-2, annotations: {kubernetes.io/config.mirror: etcd}}
spec: {nodeName: master-2}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {namespace: shop, name: web, uid: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, resources: {requests: {cpu: "3"}}}]}
status: {replicas: 2, readyReplicas: 2}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: web-0
  labels: {app: web}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, uid: web, controller: true}]
spec: {nodeName: worker-0, containers: [{name: web, resources: {requests: {cpu: "3"}}}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: web-1
  labels: {app: web}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, uid: web, controller: true}]
spec: {nodeName: worker-0, containers: [{name: web, resources: {requests: {cpu: "3"}}}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {namespace: shop, name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
status: {currentHealthy: 2, desiredHealthy: 1, expectedPods: 2, disruptionsAllowed: 1}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata: {namespace: openshift-machine-api, name: worker-0}
status: {phase: Running, nodeRef: {name: worker-0}}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata: {namespace: openshift-machine-api, name: worker-1}
status: {phase: Running, nodeRef: {name: worker-1}}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata: {namespace: openshift-machine-api, name: worker-2}
status: {phase: Running, nodeRef: {name: worker-2}}
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {namespace: openshift-operator-lifecycle-manager, name: packageserver}
status: {phase: Succeeded}
