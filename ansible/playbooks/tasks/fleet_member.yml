---
# A failure is rescued and recorded, or Ansible would end the run before the summary.
- name: Change or check one cluster, and record the outcome
  block:
    - name: See whether an earlier cluster failed
      ansible.builtin.set_fact:
        flightgate_stopped: >-
          {{ groups.clusters | map('extract', hostvars) | selectattr('flightgate_outcome', 'defined')
             | selectattr('flightgate_outcome.failed') | list | length > 0 }}

    - name: Make the change
      ansible.builtin.import_tasks: change.yml
      when: flightgate_has_change | bool and not flightgate_stopped | bool

    # Skipping an import would overwrite the flightgate_check of a cluster that had nothing to roll.
    - name: Only check a cluster that is not to be changed
      ansible.builtin.include_tasks: report.yml
      vars:
        flightgate_phase: pre
      when: flightgate_stopped | bool or not flightgate_has_change | bool

    - name: Record the outcome
      ansible.builtin.set_fact:
        flightgate_outcome:
          state: >-
            {{ 'checked' if not flightgate_has_change | bool else 'not started' if flightgate_stopped | bool
               else 'unchanged' if flightgate_rollout is not changed and flightgate_remediation is not changed
               else 'would change' if ansible_check_mode else 'changed' }}
          # A canary that is done and unhealthy must still stop the fleet. A rollout that check mode would resume is not done.
          failed: >-
            {{ (not flightgate_has_change | bool
                or not flightgate_stopped | bool and flightgate_rollout.report is not defined
                   and not (ansible_check_mode and flightgate_rollout is changed))
               and not flightgate_check.passed }}
          verdict: "{{ flightgate_last.verdict }}"
          caveats: "{{ flightgate_last.report.caveats | default([]) }}"
          message: "{{ flightgate_last.msg }}"
      vars:
        flightgate_last: "{{ flightgate_rollout if flightgate_rollout.report is defined else flightgate_check }}"
  rescue:
    - name: Record the failure
      ansible.builtin.set_fact:
        flightgate_outcome:
          state: failed
          failed: true
          verdict: "{{ flightgate_rollout.verdict | default(flightgate_check.verdict) | default('none') }}"
          caveats: "{{ flightgate_rollout.report.caveats | default(flightgate_check.report.caveats) | default([]) }}"
          message: "{{ ansible_failed_result.msg }}"
