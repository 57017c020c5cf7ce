---
namespace: flightgate
name: openshift
version: 0.1.0
readme: README.md
authors:
  - The flightgate project
description: Pre- and post-flight checks, and a gate, for OpenShift upgrades and MachineConfig rollouts
license:
  - Apache-2.0
tags:
  - infrastructure
  - kubernetes
  - openshift
repository: https://example.com/flightgate
build_ignore:
  - .ansible
  - context
  - "*.tar.gz"
