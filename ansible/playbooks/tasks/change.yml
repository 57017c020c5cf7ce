---
- name: Make one change to one cluster
  vars:
    flightgate_change:
      pools: "{{ flightgate_pools | default([]) }}"
      to_version: "{{ flightgate_to_version | default('') }}"
      src: "{{ flightgate_src | default([]) }}"
      definitions: "{{ flightgate_definitions | default([]) }}"
      config: "{{ flightgate_config | default('') }}"
  module_defaults:
    group/flightgate.openshift.flightgate: "{{ flightgate_connection | default({}) }}"
    flightgate.openshift.rollout: "{{ flightgate_change | combine(flightgate_rollout_options | default({})) }}"
  block:
    # A cluster that already has the change must not be remediated for it.
    - name: See whether the change would be refused
      flightgate.openshift.rollout:
      check_mode: true
      diff: false
      register: flightgate_trial
      changed_when: false
      failed_when: false
      when: flightgate_remediate | default(false) | bool

    - name: Mend what blocks it
      flightgate.openshift.remediate:
        pools: "{{ flightgate_change.pools }}"
        to_version: "{{ flightgate_change.to_version }}"
        config: "{{ flightgate_change.config }}"
        allow: "{{ flightgate_allow | default([]) }}"
        fail_on: never
      when: flightgate_trial.verdict | default('') == 'no-go'

    - name: Check, gate, roll and check again
      flightgate.openshift.rollout:
        junit: "{{ flightgate_reports }}/junit_{{ inventory_hostname }}.xml"
        json: "{{ flightgate_reports }}/{{ inventory_hostname }}.json"
        html: "{{ flightgate_reports }}/{{ inventory_hostname }}.html"
      register: flightgate_rollout

    - name: Report on a cluster that had nothing to roll
      ansible.builtin.import_tasks: report.yml
      vars:
        flightgate_phase: post
      when: flightgate_rollout.report is not defined
