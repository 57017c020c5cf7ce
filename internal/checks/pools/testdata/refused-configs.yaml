# run: pre --pool worker
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: Node
metadata:
  name: w-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
metadata: {name: master, labels: {pool: master}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: Node
metadata:
  name: m-0
  labels: {node-role.kubernetes.io/master: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
---
kind: KubeletConfig
# want: block ConfigRefused "for pool worker: clusterDomain.*oc edit kubeletconfig refused"
metadata: {name: refused}
spec: {machineConfigPoolSelector: {matchLabels: {pool: worker}}}
status: {conditions: [{type: Success, status: "True"}, {type: Failure, status: "False", message: clusterDomain may not be set}]}
---
kind: ContainerRuntimeConfig
# want: block ConfigRefused
metadata: {name: refused-runtime}
spec: {machineConfigPoolSelector: {matchLabels: {pool: worker}}}
status: {conditions: [{type: Failure, status: "True"}]}
---
kind: KubeletConfig
# want: block ConfigRefused
metadata: {name: not-accepted}
spec: {machineConfigPoolSelector: {matchLabels: {pool: worker}}}
status: {conditions: [{type: Accepted, status: "False"}]}
---
kind: KubeletConfig
# want: block ConfigRefused "master and worker"
metadata: {name: empty-selector}
spec: {machineConfigPoolSelector: {}}
status: {conditions: [{type: Failure, status: "False", message: clusterDomain may not be set}]}
---
kind: KubeletConfig
# want: warn ConfigRefused
metadata: {name: other-pool}
spec: {machineConfigPoolSelector: {matchLabels: {pool: master}}}
status: {conditions: [{type: Failure, status: "False", message: clusterDomain may not be set}]}
---
kind: KubeletConfig
# want: info ConfigRefused "selects no pool"
metadata: {name: no-pool}
spec: {machineConfigPoolSelector: {matchLabels: {pool: gone}}}
status: {conditions: [{type: Failure, status: "False", message: clusterDomain may not be set}]}
---
kind: KubeletConfig
metadata: {name: corrected}
spec: {machineConfigPoolSelector: {matchLabels: {pool: worker}}}
status: {conditions: [{type: Failure, status: "False", message: clusterDomain may not be set}, {type: Success, status: "True"}]}
---
kind: KubeletConfig
metadata: {name: accepted}
spec: {machineConfigPoolSelector: {matchLabels: {pool: worker}}}
status: {conditions: [{type: Accepted, status: "True"}]}
---
kind: KubeletConfig
# want: block ConfigUnprocessed
metadata: {name: ignored}
spec: {machineConfigPoolSelector: {matchLabels: {pool: worker}}}
status: {conditions: []}
---
kind: KubeletConfig
# want: warn ConfigUnprocessed
metadata: {name: just-made, creationTimestamp: 2s ago}
spec: {machineConfigPoolSelector: {matchLabels: {pool: worker}}}
status: {conditions: []}
---
kind: ContainerRuntimeConfig
# want: warn ConfigUnprocessed
metadata: {name: just-edited, generation: 2}
spec: {machineConfigPoolSelector: {matchLabels: {pool: worker}}}
status: {observedGeneration: 1, conditions: [{type: Success, status: "True"}]}
