---
- name: Make one change to one cluster
  vars:
    flightgate_change:
      to_version: "{{ flightgate_to_version | default('') }}"
      to_image: "{{ flightgate_release_image }}"
      src: "{{ flightgate_src | default([]) }}"
      definitions: "{{ flightgate_definitions | default([]) }}"
  module_defaults:
    group/flightgate.openshift.flightgate: "{{ flightgate_connection | default({}) }}"
    flightgate.openshift.rollout: "{{ flightgate_scope | combine(flightgate_change, flightgate_rollout_options | default({})) }}"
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

    - name: Fix what blocks it
      flightgate.openshift.remediate:
        to_version: "{{ flightgate_change.to_version }}"
        allow: "{{ flightgate_allow | default([]) }}"
        fail_on: never
      module_defaults:
        flightgate.openshift.remediate: "{{ flightgate_judging }}"
      register: flightgate_remediation
      when: flightgate_trial.verdict | default('') == 'no-go'

    - name: Check, gate, roll and check again
      flightgate.openshift.rollout:
        junit: "{{ flightgate_reports }}/junit_{{ inventory_hostname }}.xml"
        json: "{{ flightgate_reports }}/{{ inventory_hostname }}.json"
        html: "{{ flightgate_reports }}/{{ inventory_hostname }}.html"
      register: flightgate_rollout
      # Ansible would print the whole report of a failed task, which is megabytes on a large cluster.
      failed_when: false

    - name: Restore PodDisruptionBudgets and replicas, since the rollout did not begin
      flightgate.openshift.remediate:
        undo: true
        only: [relax-budget, add-replica, pause-health-check]
        fail_on: never
      when:
        - flightgate_remediation is changed and not ansible_check_mode
        - not flightgate_rollout.passed | default(false)
        - flightgate_rollout.step | default('preflight', true) == 'preflight'

    - name: Stop unless the rollout passed
      ansible.builtin.fail:
        msg: "{{ flightgate_rollout.msg }}"
      when:
        - not flightgate_rollout.passed | default(false)
        # Check mode fixes nothing, so use the verdict that the remediation predicts.
        - not (ansible_check_mode and flightgate_remediation.prediction.verdict | default('') == 'go')

    - name: Report on a cluster that had nothing to roll
      ansible.builtin.import_tasks: report.yml
      vars:
        flightgate_phase: post
      when: flightgate_rollout.report is not defined
