# run: pre --to 5.0.1
kind: ClusterVersion
metadata: {name: version} # want: block TargetUnsupported "through 4.22"
status:
  conditions: [{type: RetrievedUpdates, status: "False"}] # want: info GraphUnreachable
  desired: {version: 4.21.9}
---
kind: Network
metadata: {name: cluster}
