# run: pre --to 4.22.3 --hold-workers
kind: ClusterVersion
# want: info EUSPath "(?s)from 4.20.5 through 4.21.10 to 4.22.3.*rollout --to 4.21.10 --hold-workers"
metadata: {name: version}
spec: {channel: eus-4.22}
status:
  desired: {version: 4.20.5}
  history: [{state: Completed, version: 4.20.5}]
  availableUpdates: [{version: 4.21.9}, {version: 4.21.10}, {version: 4.20.6}]
  conditions:
  - {type: RetrievedUpdates, status: "True", lastTransitionTime: 2h ago}
