---
# ansible-playbook -i fleet.yml flightgate.openshift.readiness -e flightgate_to_version=4.22.3
# Each host of the group `clusters` is one cluster. No cluster is changed, so --check writes the same reports.
- name: Say which clusters are ready
  hosts: clusters
  connection: local
  gather_facts: false
  check_mode: false
  vars_files: [vars/common.yml, vars/fleet.yml]
  vars:
    flightgate_folder: "{{ flightgate_reports }}/readiness"
    flightgate_question:
      to_version: "{{ flightgate_to_version | default('') }}"
      to_image: "{{ flightgate_release_image }}"
      src: "{{ flightgate_src | default([]) }}"
      definitions: "{{ flightgate_definitions | default([]) }}"
      window: "{{ flightgate_window | default('') }}"
      only: "{{ flightgate_only }}"
      hold_workers: "{{ flightgate_rollout_options.hold_workers | default(false) }}"
  tasks:
    # It must not speak for a cluster that this run cannot check.
    - name: Remove the answer of an earlier run
      ansible.builtin.file:
        path: "{{ flightgate_folder }}/clusters/{{ inventory_hostname }}.{{ item }}"
        state: absent
      loop: [json, html]
      diff: false
      changed_when: false

    # A failure is rescued, or Ansible would leave the cluster out of the fleet's report.
    - name: Check one cluster, and record the outcome
      block:
        - name: Run the pre-flight
          flightgate.openshift.check:
            phase: pre
            gate: false
            json: "{{ flightgate_folder }}/clusters/{{ inventory_hostname }}.json"
            html: "{{ flightgate_folder }}/clusters/{{ inventory_hostname }}.html"
          module_defaults:
            group/flightgate.openshift.flightgate: "{{ flightgate_connection | default({}) }}"
            flightgate.openshift.check: "{{ flightgate_judging | combine(flightgate_question, flightgate_check_options | default({})) }}"
          diff: false
          register: flightgate_check
          failed_when: false

        - name: Record the outcome
          ansible.builtin.set_fact:
            flightgate_ready: "{{ flightgate_check.passed | default(false) }}"
            flightgate_member:
              name: "{{ inventory_hostname }}"
              json: "{{ flightgate_folder }}/clusters/{{ inventory_hostname }}.json"
              html: "{{ flightgate_folder }}/clusters/{{ inventory_hostname }}.html"
              msg: "{{ flightgate_check.msg }}"
      rescue:
        - name: Record the failure
          ansible.builtin.set_fact:
            flightgate_ready: false
            flightgate_member:
              name: "{{ inventory_hostname }}"
              msg: "{{ ansible_failed_result.msg }}"

    - name: Write the fleet's page and JUnit file
      flightgate.openshift.fleet_report:
        clusters: "{{ ansible_play_hosts | map('extract', hostvars, 'flightgate_member') | list }}"
        html: "{{ flightgate_folder }}/fleet.html"
        junit: "{{ flightgate_folder }}/junit_fleet.xml"
      register: flightgate_fleet
      run_once: true # noqa: run-once[task]

    - name: Show the answer
      ansible.builtin.debug:
        msg: "{{ flightgate_fleet.msg.splitlines() }}"
      run_once: true # noqa: run-once[task]

    - name: Fail for each cluster that is not ready
      ansible.builtin.assert:
        that: flightgate_ready | bool
        fail_msg: "{{ flightgate_member.msg }}"
        quiet: true
