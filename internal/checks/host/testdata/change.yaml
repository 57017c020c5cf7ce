kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
  configuration: {name: rendered-worker-1, source: [{name: 00-worker}]}
---
kind: MachineConfig
metadata: {name: 00-worker, labels: {machineconfiguration.openshift.io/role: worker}}
spec: {config: {ignition: {version: 3.4.0}}}
---
kind: MachineConfig
metadata: {name: rendered-worker-1}
spec: {config: {ignition: {version: 3.4.0}}}
---
# proposed
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: 50-app, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/app/app.conf, user: {name: app}, contents: {source: "data:,a"}}
      - path: /etc/crio/crio.conf.d/50-kata
        contents: {source: "data:,%5Bcrio.runtime%5D%0Adefault_runtime%3D%22kata%22%0A%5Bcrio.runtime.runtimes.kata%5D%0Aruntime_path%3D%22/usr/bin/kata%22"}
    systemd:
      units:
      - {name: app.service, enabled: true, contents: "[Service]\nExecStart=/usr/bin/app\n"}
      - {name: other.service, enabled: true}
---
kind: Node
# want: block PathBlocked "/etc/app is not a directory"
# want: block OwnerMissing "user app"
# want: warn ProgramMissing "/usr/bin/app"
# want: block RuntimeMissing "/usr/bin/kata"
# want: warn UnitMissing "other.service"
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-1, machineconfiguration.openshift.io/desiredConfig: rendered-worker-1}
---
kind: NodeFacts
metadata: {name: worker-0}
host:
  format: 1
  users: {root: 0}
  directories: {/: {directories: etc, whole: true}, /etc: {files: app, whole: true}}
---
kind: Node
# want: warn ProgramMissing
# want: warn UnitMissing
metadata:
  name: without-crio
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-1, machineconfiguration.openshift.io/desiredConfig: rendered-worker-1}
status: {nodeInfo: {containerRuntimeVersion: "containerd://1.6.20"}}
---
kind: NodeFacts
metadata: {name: without-crio}
host: {format: 1, directories: {/: {whole: true}}}
