# run: pre --to 4.21.6
# missing: clusterversions.config.openshift.io
# status: unknown
kind: ClusterOperator
metadata: {name: dns}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 1m ago} # want: warn Degraded
