# partial: alerts
# status: unknown
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: ""}
