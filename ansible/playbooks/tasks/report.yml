---
- name: Check the cluster without changing it
  flightgate.openshift.check:
    phase: "{{ flightgate_phase }}"
    to_version: "{{ flightgate_to_version | default('') if flightgate_phase == 'pre' else '' }}"
    junit: "{{ flightgate_reports }}/junit_{{ inventory_hostname }}.xml"
    json: "{{ flightgate_reports }}/{{ inventory_hostname }}.json"
    html: "{{ flightgate_reports }}/{{ inventory_hostname }}.html"
  vars:
    flightgate_scope:
      pools: "{{ flightgate_pools | default([]) }}"
      config: "{{ flightgate_config | default('') }}"
      allow_not_recommended: "{{ flightgate_allow_not_recommended | default(false) }}"
    # The cluster is judged as its rollout would judge it.
    flightgate_judging: >-
      {{ flightgate_rollout_options | default({}) | dict2items
         | selectattr('key', 'in', ['pools', 'config', 'only', 'skip', 'timeout', 'fail_on', 'state_namespace', 'allow_not_recommended']) | items2dict }}
  module_defaults:
    group/flightgate.openshift.flightgate: "{{ flightgate_connection | default({}) }}"
    flightgate.openshift.check: "{{ flightgate_scope | combine(flightgate_judging) }}"
  register: flightgate_check
  # What a verdict means is for the caller to say.
  failed_when: flightgate_check.report is not defined or flightgate_check.report.errors is defined
