# run: pre --pool worker
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Machine
# want: block MachineFailed "instance not found"
metadata: {namespace: openshift-machine-api, name: instance-gone}
status: {phase: Failed, nodeRef: {name: worker-0}, errorMessage: instance not found}
---
kind: Machine
# want: warn MachineFailed
metadata: {namespace: openshift-machine-api, name: no-quota}
status: {phase: Failed}
---
kind: Machine
# want: warn MachineStuck "Provisioning for 24h"
metadata: {namespace: openshift-machine-api, name: slow}
status: {phase: Provisioning}
---
kind: Machine
# want: warn MachineStuck "Deleting"
metadata: {namespace: openshift-machine-api, name: undrainable, deletionTimestamp: 2h ago}
status: {phase: Running}
---
kind: Machine
metadata: {namespace: openshift-machine-api, name: new, creationTimestamp: 2m ago}
status: {phase: Provisioning}
---
kind: Machine
metadata: {namespace: openshift-machine-api, name: leaving, deletionTimestamp: 2m ago}
status: {phase: Deleting}
