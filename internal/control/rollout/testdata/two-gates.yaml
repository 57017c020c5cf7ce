# run: post
# The gate holds two pools, and neither has arrived.
---
kind: MachineConfigPool
metadata:
  name: worker
  annotations: {flightgate/gate: closed, flightgate/gate-detail: '{"v":1,"owner":"rollout","paused":true}'}
spec: {paused: true, nodeSelector: {matchLabels: {role: worker}}, configuration: {name: new}}
---
kind: Node
metadata:
  name: worker-0
  labels: {role: worker}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
---
kind: MachineConfigPool
metadata:
  name: gpu
  annotations: {flightgate/gate: closed, flightgate/gate-detail: '{"v":1,"owner":"rollout","paused":true}'}
spec: {paused: true, nodeSelector: {matchLabels: {role: gpu}}, configuration: {name: new}}
---
kind: Node
metadata:
  name: gpu-0
  labels: {role: gpu}
  annotations:
    machineconfiguration.openshift.io/currentConfig: old
    machineconfiguration.openshift.io/desiredConfig: old
    machineconfiguration.openshift.io/state: Done
