apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-harmless
  labels: {machineconfiguration.openshift.io/role: worker}
spec:
  kernelArguments: [quiet]
