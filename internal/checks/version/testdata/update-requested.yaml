# The CVO has yet to take the request up.
kind: ClusterVersion
metadata: {name: version} # want: block UpdateUnderway "about to begin"
spec: {desiredUpdate: {version: 4.21.6}}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
