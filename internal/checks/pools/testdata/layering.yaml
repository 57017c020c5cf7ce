# run: post
kind: MachineConfigPool
# want: block NotArrived "new OS image has yet to reach 1 node of 2: a-1"
metadata: {name: a}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/a: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: MachineOSConfig
metadata: {name: a}
spec: {machineConfigPool: {name: a}}
status: {currentImagePullSpec: os-b, machineOSBuild: {name: first}}
---
kind: Node
metadata:
  name: a-0
  labels: {node-role.kubernetes.io/a: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-b
    machineconfiguration.openshift.io/desiredImage: os-b
---
kind: Node
metadata:
  name: a-1
  labels: {node-role.kubernetes.io/a: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-a
    machineconfiguration.openshift.io/desiredImage: os-a
---
kind: MachineConfigPool
metadata: {name: b}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/b: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: MachineOSConfig
metadata: {name: b, annotations: {machineconfiguration.openshift.io/current-machine-os-build: first}}
spec: {machineConfigPool: {name: b}}
status: {currentImagePullSpec: os-b, machineOSBuild: {name: first}}
---
kind: Node
metadata:
  name: b-0
  labels: {node-role.kubernetes.io/b: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-b
    machineconfiguration.openshift.io/desiredImage: os-b
---
kind: MachineConfigPool
# want: block NotArrived "being built"
metadata: {name: c}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/c: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: MachineOSConfig
metadata: {name: c, annotations: {machineconfiguration.openshift.io/current-machine-os-build: second}}
spec: {machineConfigPool: {name: c}}
status: {currentImagePullSpec: os-a, machineOSBuild: {name: first}}
---
kind: Node
metadata:
  name: c-0
  labels: {node-role.kubernetes.io/c: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
    machineconfiguration.openshift.io/currentImage: os-a
    machineconfiguration.openshift.io/desiredImage: os-a
---
# The pool has just opted in.
kind: MachineConfigPool
# want: block NotArrived "d-0"
metadata: {name: d}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/d: ""}}
  configuration: {name: old}
status:
  configuration: {name: old}
---
kind: MachineOSConfig
metadata: {name: d}
spec: {machineConfigPool: {name: d}}
status: {currentImagePullSpec: os-a, machineOSBuild: {name: first}}
---
kind: Node
metadata:
  name: d-0
  labels: {node-role.kubernetes.io/d: ""}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
