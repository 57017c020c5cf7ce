# missing: deployments.apps
kind: Node
metadata: {name: worker-0}
