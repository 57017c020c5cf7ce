# With no CNI DaemonSet to look at, the runtimes still tell.
kind: Node
# want: block ConfigMissing "for 20m.*No CNI configuration file"
metadata: {name: cri-o}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 20m ago, message: "NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/"}]
---
kind: Node
# want: block ConfigMissing
metadata: {name: containerd}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 20m ago, message: "Network plugin returns error: cni plugin not initialized"}]
---
kind: Node
# want: block ConfigMissing
metadata: {name: dockershim}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 20m ago, message: "docker: network plugin is not ready: cni config uninitialized"}]
---
# No pod is about to write it, so this is no blip.
kind: Node
# want: block ConfigMissing
metadata: {name: just-lost}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 5s ago, message: "NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/"}]
---
kind: Node
metadata: {name: other-trouble}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 20m ago, message: "PLEG is not healthy"}]
---
kind: Node
metadata: {name: healthy}
---
kind: Node
# want: warn Starting
metadata: {name: joining, creationTimestamp: 30s ago}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 30s ago, message: "NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/"}]
---
kind: Node
metadata:
  name: rebooting
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 8m ago, message: "NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/"}]
---
kind: Node
# want: block ConfigMissing
metadata:
  name: overdue
  annotations:
    machineconfiguration.openshift.io/currentConfig: rendered-old
    machineconfiguration.openshift.io/desiredConfig: rendered-new
    machineconfiguration.openshift.io/state: Working
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: 45m ago, message: "NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/"}]
