# run: post
# baseline: before/one-workload.yaml
# partial: deployments.apps in default
# status: unknown
kind: Node
metadata: {name: worker-0}
