# run: pre --to 4.22.3 --hold-workers
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.20.5}
  history: [{state: Completed, version: 4.20.5}]
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: first.v1 # want: block MaxVersionExceeded "stops the update to 4.21"
  annotations: {olm.properties: '[{"type":"olm.maxOpenShiftVersion","value":"4.20"}]'}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: between.v1 # want: warn UpdateBetweenHops "stops the update to 4.22.3"
  annotations: {olm.properties: '[{"type":"olm.maxOpenShiftVersion","value":"4.21"}]'}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: enough.v1
  annotations: {olm.properties: '[{"type":"olm.maxOpenShiftVersion","value":"4.22"}]'}
