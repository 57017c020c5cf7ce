# In the lab, a node that takes this comes back without its CNI configuration.
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-breaks-cni
  labels: {machineconfiguration.openshift.io/role: worker}
spec:
  kernelArguments: [lab.fault=no-cni]
