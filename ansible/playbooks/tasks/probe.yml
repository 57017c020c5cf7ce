---
- name: Read the node's CNI files and NFS mounts
  flightgate.openshift.node_probe:
  module_defaults:
    flightgate.openshift.node_probe: "{{ flightgate_probe_options | default({}) }}"
  become: true
  register: flightgate_probe
