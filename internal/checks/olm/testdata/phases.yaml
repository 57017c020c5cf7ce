# run: pre --to 4.21.6
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: broken.v1 # want: warn OperatorFailed "InstallCheckFailed"
status: {phase: Failed, lastTransitionTime: 2h ago, reason: InstallCheckFailed}
---
kind: ClusterServiceVersion
metadata:
  namespace: shop
  name: broken.v1
  labels: {olm.copiedFrom: operators}
status: {phase: Failed, lastTransitionTime: 2h ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: blog
  name: broken.v1
status: {phase: Failed, lastTransitionTime: 2h ago, reason: Copied}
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
  name: new.v2
status: {phase: Installing, lastTransitionTime: 1m ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: new.v1
status: {phase: Replacing, lastTransitionTime: 2h ago}
---
kind: ClusterServiceVersion
metadata:
  namespace: operators
  name: capped.v1 # want: info MaxVersionExceeded
  annotations: {operatorframework.io/properties: '{"properties":[{"type":"olm.maxOpenShiftVersion","value":"4.21"}]}'}
status: {phase: Succeeded, lastTransitionTime: 2h ago}
