---
galaxy_info:
  author: The flightgate project
  description: Stop the play unless the cluster is ready for a rollout
  license: Apache-2.0
  min_ansible_version: "2.16"
allow_duplicates: true
