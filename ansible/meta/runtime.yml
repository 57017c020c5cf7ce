---
requires_ansible: ">=2.16.0"
action_groups:
  flightgate:
    - check
    - gate
    - node_probe
    - remediate
    - rollout
    - status
