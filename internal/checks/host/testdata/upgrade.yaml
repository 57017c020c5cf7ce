# run: pre --to 4.22.0-okd-scos.5
kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.0-okd-scos.9}, history: [{state: Completed, version: 4.21.0-okd-scos.9}]}
---
kind: Node
# want: block FileDrift "content mismatch: /etc/chrony.conf"
# want: block KernelArgumentDrift "nosmt"
# want: block ImageDrift "booted os@b"
# want: warn ConfigDiffers "holds rendered-worker-0"
metadata:
  name: drifted
  annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-1, machineconfiguration.openshift.io/desiredConfig: rendered-worker-1}
---
kind: NodeFacts
metadata: {name: drifted}
host:
  format: 1
  ostree: {image: os@b}
  config: {name: rendered-worker-0, image: os@a, missingKernelArguments: [nosmt], drift: [{path: /etc/chrony.conf, kind: content, want: "0644"}]}
---
kind: Node
# want: warn ForceFile
# want: warn FileDrift
# want: warn LayeredPackages "agent-1.0"
# want: warn DeploymentStaged
# want: info SELinuxPolicyChanged
# want: block NoRoom "/boot has 10 MiB free, and needs about 100 MiB"
metadata: {name: tinkered}
---
kind: NodeFacts
metadata: {name: tinkered}
host:
  format: 1
  forceFile: true
  config: {name: rendered-worker-1, drift: [{path: /etc/motd, kind: missing, want: "0644"}]}
  ostree: {localPackages: [agent-1.0], staged: true, selinuxChanged: policy.33, kernelBytes: 104857600}
  fileSystems: {/boot: {bytes: 367001600, freeBytes: 10485760}}
---
kind: Node
# want: block CPUTooOld "needs x86-64-v3"
# want: block DeviceAbsent "/dev/sdb"
# want: block HostnameChanges "will be other"
# want: block CertificateExpires "expired"
# want: block ClockOff "behind"
# want: warn ReleaseFault "grub prompt"
metadata: {name: lost}
---
kind: NodeFacts
metadata: {name: lost}
host:
  format: 1
  uefi: true
  ostree: {installed: 37.20230401.3.0}
  directories: {/: {directories: boot}, /boot: {absent: efi}}
  cpuLevel: 2
  cpuLacks: [avx2]
  mounts: [{source: /etc/fstab, device: /dev/sdb, where: /var/data, absent: true, required: true}]
  staticHostname: other
  clientCertificate: {notBefore: 720h ago, notAfter: 1h ago}
  clockAheadSeconds: -600
---
kind: Node
metadata:
  name: updating
  annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-1, machineconfiguration.openshift.io/desiredConfig: rendered-worker-2}
---
kind: NodeFacts
metadata: {name: updating}
host: {format: 1, ostree: {staged: true}}
---
kind: Node
metadata: {name: earlier}
---
kind: NodeFacts
metadata: {name: earlier}
