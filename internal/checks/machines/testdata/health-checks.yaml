# run: pre --pool worker
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: MachineConfigPool
metadata: {name: master}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/master: ""}}
  configuration: {name: rendered-old}
status:
  configuration: {name: rendered-old}
---
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
---
kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
kind: Machine
metadata: {namespace: openshift-machine-api, name: w, labels: {role: worker}}
status: {phase: Running, nodeRef: {name: worker-0}}
---
kind: Machine
metadata: {namespace: openshift-machine-api, name: m, labels: {role: master}}
status: {phase: Running, nodeRef: {name: master-0}}
---
kind: MachineHealthCheck
# want: block WouldRemediate "60s.*worker-0.*cluster.x-k8s.io/paused="
metadata: {namespace: openshift-machine-api, name: hasty}
spec:
  selector: {matchLabels: {role: worker}}
  unhealthyConditions: [{type: Ready, status: "Unknown", timeout: 60s}]
---
kind: MachineHealthCheck
# want: warn WouldRemediate
metadata: {namespace: openshift-machine-api, name: usual}
spec:
  selector: {matchLabels: {role: worker}}
  unhealthyConditions: [{type: Ready, status: "Unknown", timeout: 300s}]
---
kind: MachineHealthCheck
# want: warn WouldRemediate "20m, and a slow reboot is given up on only after 30m"
metadata: {namespace: openshift-machine-api, name: before-the-grace}
spec:
  selector: {matchLabels: {role: worker}}
  unhealthyConditions: [{type: Ready, status: "Unknown", timeout: 20m}]
---
kind: MachineHealthCheck
metadata: {namespace: openshift-machine-api, name: patient}
spec:
  selector: {matchLabels: {role: worker}}
  unhealthyConditions: [{type: Ready, status: "Unknown", timeout: 40m}]
---
kind: MachineHealthCheck
metadata:
  namespace: openshift-machine-api
  name: paused
  annotations:
    cluster.x-k8s.io/paused: ""
spec:
  selector: {matchLabels: {role: worker}}
  unhealthyConditions: [{type: Ready, status: "Unknown", timeout: 60s}]
---
kind: MachineHealthCheck
metadata: {namespace: openshift-machine-api, name: masters}
spec:
  selector: {matchLabels: {role: master}}
  unhealthyConditions: [{type: Ready, status: "Unknown", timeout: 60s}]
---
kind: MachineHealthCheck
metadata: {namespace: openshift-machine-api, name: termination}
spec:
  selector: {matchLabels: {role: worker}}
  unhealthyConditions: [{type: Terminating, status: "True", timeout: 0s}]
---
kind: MachineHealthCheck
metadata: {namespace: openshift-machine-api, name: may-not-act}
spec:
  selector: {matchLabels: {role: worker}}
  unhealthyConditions: [{type: Ready, status: "Unknown", timeout: 60s}]
  maxUnhealthy: 40%
---
apiVersion: remediation.medik8s.io/v1alpha1
kind: NodeHealthCheck
# want: block WouldRemediate "pauseRequests"
metadata: {name: hasty}
spec:
  selector: {matchExpressions: [{key: node-role.kubernetes.io/worker, operator: Exists}]}
  unhealthyConditions: [{type: Ready, status: "False", duration: 60s}]
---
apiVersion: remediation.medik8s.io/v1alpha1
kind: NodeHealthCheck
# want: warn WouldRemediate
metadata: {name: defaults}
spec:
  selector: {matchExpressions: [{key: node-role.kubernetes.io/worker, operator: Exists}]}
---
apiVersion: remediation.medik8s.io/v1alpha1
kind: NodeHealthCheck
metadata: {name: paused}
spec:
  selector: {matchExpressions: [{key: node-role.kubernetes.io/worker, operator: Exists}]}
  unhealthyConditions: [{type: Ready, status: "False", duration: 60s}]
  pauseRequests: [maintenance]
---
apiVersion: remediation.medik8s.io/v1alpha1
kind: NodeHealthCheck
metadata: {name: may-not-act}
spec:
  selector: {matchExpressions: [{key: node-role.kubernetes.io/worker, operator: Exists}]}
  unhealthyConditions: [{type: Ready, status: "False", duration: 60s}]
  minHealthy: 51%
