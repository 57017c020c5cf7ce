---
- name: Check the cluster without changing it
  flightgate.openshift.check:
    phase: "{{ flightgate_phase }}"
    pools: "{{ flightgate_pools | default([]) }}"
    to_version: "{{ flightgate_to_version | default('') if flightgate_phase == 'pre' else '' }}"
    allow_not_recommended: "{{ flightgate_allow_not_recommended | default(false) }}"
    config: "{{ flightgate_config | default('') }}"
    fail_on: never
    junit: "{{ flightgate_reports }}/junit_{{ inventory_hostname }}.xml"
    json: "{{ flightgate_reports }}/{{ inventory_hostname }}.json"
    html: "{{ flightgate_reports }}/{{ inventory_hostname }}.html"
  module_defaults:
    group/flightgate.openshift.flightgate: "{{ flightgate_connection | default({}) }}"
  register: flightgate_check
