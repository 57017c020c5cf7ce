# run: pre --to 4.22.0
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: broken.v1 # want: warn OperatorFailed
status: {phase: Failed, lastTransitionTime: 2h ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: waiting.v1 # want: warn OperatorPending
status: {phase: Pending, lastTransitionTime: 2h ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: capped.v1 # want: block MaxVersionExceeded "up to 4.21"
  annotations: {operatorframework.io/properties: '{"properties":[{"type":"olm.maxOpenShiftVersion","value":"4.21"}]}'}
status: {phase: Succeeded, lastTransitionTime: 2h ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: old.v1 # want: block MaxVersionExceeded
  annotations: {olm.properties: '[{"type":"olm.maxOpenShiftVersion","value":4.9}]'}
status: {phase: Succeeded, lastTransitionTime: 2h ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: invalid.v1 # want: block MaxVersionExceeded "invalid"
  annotations: {olm.properties: '[{"type":"olm.maxOpenShiftVersion","value":"soon"}]'}
status: {phase: Succeeded, lastTransitionTime: 2h ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: enough.v1
  annotations: {operatorframework.io/properties: '{"properties":[{"type":"olm.maxOpenShiftVersion","value":"4.22"}]}'}
status: {phase: Succeeded, lastTransitionTime: 2h ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: number.v1
  annotations: {olm.properties: '[{"type":"olm.maxOpenShiftVersion","value":4.30}]'}
status: {phase: Succeeded, lastTransitionTime: 2h ago}
