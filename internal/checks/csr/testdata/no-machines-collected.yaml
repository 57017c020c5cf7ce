# missing: machines.machine.openshift.io
# status: unknown
kind: Node
metadata: {name: worker-0}
