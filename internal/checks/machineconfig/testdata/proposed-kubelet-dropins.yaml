# The kubelet's drop-ins are judged with kubelet.conf and with each other.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
  configuration: {name: old}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/kubernetes/kubelet.conf, contents: {source: "data:,kind:%20KubeletConfiguration%0AapiVersion:%20kubelet.config.k8s.io/v1beta1%0AimageGCHighThresholdPercent:%2070%0AimageGCLowThresholdPercent:%2060"}}
---
# proposed
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/openshift/kubelet.conf.d/10-soft.conf, contents: {source: "data:,kind:%20KubeletConfiguration%0AapiVersion:%20kubelet.config.k8s.io/v1beta1%0AevictionSoft:%20%7Bmemory.available:%201Gi%7D"}}
      - {path: /etc/openshift/kubelet.conf.d/20-grace.conf, contents: {source: "data:,kind:%20KubeletConfiguration%0AapiVersion:%20kubelet.config.k8s.io/v1beta1%0AevictionSoftGracePeriod:%20%7Bmemory.available:%201m%7D"}}
      - {path: /etc/openshift/kubelet.conf.d/30-gc.conf, contents: {source: "data:,kind:%20KubeletConfiguration%0AapiVersion:%20kubelet.config.k8s.io/v1beta1%0AimageGCLowThresholdPercent:%2075"}} # want: block KubeletRefuses "with the kubelet's other files, misconfigures imageGCLowThresholdPercent"
