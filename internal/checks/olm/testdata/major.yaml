# To OLM, 4.23 and 5.0 are one release.
# run: pre --to 5.0.1
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.22.5}
  history: [{state: Completed, version: 4.22.5}]
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: twin.v1
  annotations: {operatorframework.io/properties: '{"properties":[{"type":"olm.maxOpenShiftVersion","value":"4.23"}]}'}
status: {phase: Succeeded, lastTransitionTime: 2h ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: five.v1
  annotations: {operatorframework.io/properties: '{"properties":[{"type":"olm.maxOpenShiftVersion","value":"5.0.0"}]}'}
status: {phase: Succeeded, lastTransitionTime: 2h ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: capped.v1 # want: block MaxVersionExceeded "up to 4.22"
  annotations: {operatorframework.io/properties: '{"properties":[{"type":"olm.maxOpenShiftVersion","value":"4.22"}]}'}
status: {phase: Succeeded, lastTransitionTime: 2h ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: patch.v1 # want: block MaxVersionExceeded "invalid"
  annotations: {operatorframework.io/properties: '{"properties":[{"type":"olm.maxOpenShiftVersion","value":"5.1.3"}]}'}
status: {phase: Succeeded, lastTransitionTime: 2h ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: twice.v1 # want: block MaxVersionExceeded "invalid"
  annotations: {operatorframework.io/properties: '{"properties":[{"type":"olm.maxOpenShiftVersion","value":"5.1"},{"type":"olm.maxOpenShiftVersion","value":"5.2"}]}'}
status: {phase: Succeeded, lastTransitionTime: 2h ago}
