# run: pre --to 4.21.6
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: ClusterOperator
metadata: {name: ingress}
status:
  conditions:
  - {type: Available, status: "False", lastTransitionTime: 2h ago, reason: NoPods, message: "no router is ready"} # want: block Unavailable "ingress has been unavailable for 120m .NoPods.: no router.*oc describe clusteroperator ingress"
  - {type: Degraded, status: "True", lastTransitionTime: 2h ago} # want: block Degraded
  - {type: Progressing, status: "True", lastTransitionTime: 2h ago}
---
kind: ClusterOperator
metadata: {name: insights}
status:
  conditions:
  - {type: Available, status: "True", lastTransitionTime: 90h ago}
  - {type: Degraded, status: "True", lastTransitionTime: 2h ago} # want: block Degraded
---
kind: ClusterOperator
metadata: {name: dns}
status:
  conditions:
  - {type: Available, status: "Unknown", lastTransitionTime: 2h ago} # want: block Unavailable
---
kind: ClusterOperator
metadata: {name: storage} # want: block Unavailable "no status"
