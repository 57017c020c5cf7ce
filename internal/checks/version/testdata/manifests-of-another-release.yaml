# run: pre --to 4.21.6
# status: unknown
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  availableUpdates: [{version: 4.21.6}]
  conditions: [{type: RetrievedUpdates, status: "True"}]
---
kind: ReleaseManifests
metadata: {name: 4.21.7}
