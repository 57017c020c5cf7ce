# Units that load, and do not start as they were meant to.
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
---
# proposed
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    systemd:
      units:
      - name: early.service # want: warn NoSuchUnit "After=network.service(?s:.*)Write network-online.target"
        enabled: true
        contents: "[Unit]\nAfter=network.service\n[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target"
      - name: portable.service
        enabled: true
        contents: "[Unit]\nAfter=network.service network-online.target docker.service crio.service syslog.target sssd.service\n[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target"
      - name: suffix.service # want: warn NoSuchUnit "Write network-online.target"
        enabled: true
        contents: "[Unit]\nAfter=network-online.service\n[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target"
      - name: needy.service # want: warn NoSuchUnit "Requires=docker.service.*would not start"
        enabled: true
        contents: "[Unit]\nRequires=docker.service\nAfter=docker.service\n[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target"
      - name: unwanted.service # want: warn NoSuchUnit "nothing starts it"
        enabled: true
        contents: "[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=mutli-user.target"
      - name: late.service
        enabled: true
        contents: "[Unit]\nAfter=multi-user.target\n[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target"
      - name: looped.service # want: warn OrderingCycle "looped.service after crio.service after network-online.target after looped.service"
        enabled: true
        contents: "[Unit]\nAfter=crio.service\nBefore=network-online.target\n[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target"
      - name: spare.service
        contents: "[Unit]\nAfter=crio.service\nBefore=NetworkManager.service\n[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target"
      - name: sweep.service # want: warn NeverStarted "sweep.service"
        enabled: true
        contents: "[Service]\nExecStart=/bin/true"
      - name: timed.service
        enabled: true
        contents: "[Service]\nExecStart=/bin/true"
      - name: timed.timer
        enabled: true
        contents: "[Timer]\nOnCalendar=daily\n[Install]\nWantedBy=timers.target"
      - name: helper.service
        enabled: true
        contents: "[Service]\nExecStart=/bin/true"
      - name: helped.service
        enabled: true
        contents: "[Unit]\nWants=helper.service\n[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target"
      - name: kubelet.service # want: block NoSuchUnit "Requires=containerd.service"
        dropins: [{name: 50-runtime.conf, contents: "[Unit]\nRequires=containerd.service"}]
