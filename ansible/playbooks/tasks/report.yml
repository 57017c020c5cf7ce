---
- name: Check the cluster without changing it
  flightgate.openshift.check:
    phase: "{{ flightgate_phase }}"
    to_version: "{{ flightgate_to_version | default('') if flightgate_phase == 'pre' else '' }}"
    to_image: "{{ flightgate_release_image if flightgate_phase == 'pre' else '' }}"
    only: "{{ flightgate_only }}"
    junit: "{{ flightgate_reports }}/junit_{{ inventory_hostname }}.xml"
    json: "{{ flightgate_reports }}/{{ inventory_hostname }}.json"
    html: "{{ flightgate_reports }}/{{ inventory_hostname }}.html"
  module_defaults:
    group/flightgate.openshift.flightgate: "{{ flightgate_connection | default({}) }}"
    flightgate.openshift.check: "{{ flightgate_judging }}"
  register: flightgate_check
  # What a verdict means is for the caller to say.
  failed_when: flightgate_check.report is not defined or flightgate_check.report.errors is defined
