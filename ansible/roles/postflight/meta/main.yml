---
galaxy_info:
  author: The flightgate project
  description: Wait for a rollout, and stop the play if it made something worse
  license: Apache-2.0
  min_ansible_version: "2.16"
allow_duplicates: true
