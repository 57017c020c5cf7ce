# run: pre --to 4.21.7 --allow-not-recommended
kind: ClusterVersion
metadata: {name: version} # want: warn TargetHasRisks "LeakyRouter .https://example.com/1.: The router leaks.*--allow-not-recommended"
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
  availableUpdates: [{version: 4.21.6}, {version: 4.22.0}]
  conditionalUpdates:
  - release: {version: 4.21.7}
    risks: [{name: LeakyRouter, url: "https://example.com/1", message: The router leaks.}]
    conditions: [{type: Recommended, status: "False", reason: Evaluated}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
