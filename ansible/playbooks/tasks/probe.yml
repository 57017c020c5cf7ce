---
- name: Read the node's disk, OS and mounts
  flightgate.openshift.node_probe:
  module_defaults:
    flightgate.openshift.node_probe: "{{ flightgate_probe_options | default({}) }}"
  become: true
  register: flightgate_probe
