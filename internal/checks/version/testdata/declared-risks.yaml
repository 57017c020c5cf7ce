# run: pre --to 4.21.6
kind: ClusterVersion
metadata: {name: version} # want: info GraphUnreachable
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
# want: block TargetHasRisks "Hits .https://example.com/hits.: It breaks.; risk Open .it could not be evaluated: no series"
---
kind: GraphData
metadata: {name: 4.21.5}
hasChannels: true
releases: [4.21.6, 4.21.7, 4.21.8]
removed: [4.21.8]
risks:
- {to: 4.21.6, name: Hits, url: "https://example.com/hits", message: It breaks., fixedIn: 4.21.7, applies: "True"}
- {to: 4.21.6, name: Open, applies: Unknown, failure: no series}
- {to: 4.21.7, name: Misses, applies: "False"}
