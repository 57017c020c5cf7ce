---
# ansible-playbook -i nodes.yml flightgate.openshift.hosts -e flightgate_host_tasks=$PWD/upgrade-one-host.yml
# The group `nodes` holds the cluster's nodes. Your tasks drain, upgrade and return one of them.
- name: Probe every node
  hosts: nodes
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - name: Require the tasks for one host
      ansible.builtin.assert:
        that: flightgate_host_tasks | default('') is file
        fail_msg: Set flightgate_host_tasks to the absolute path of the tasks that upgrade one host.
        quiet: true

    - name: Put flightgate on the node
      ansible.builtin.copy:
        src: "{{ flightgate_node_binary }}"
        dest: "{{ flightgate_probe_options.executable | default('/usr/local/bin/flightgate') }}"
        mode: "0755"
      become: true
      when: flightgate_node_binary is defined

    - name: Probe
      ansible.builtin.import_tasks: tasks/probe.yml

- name: Upgrade one node at a time
  hosts: nodes
  serial: 1
  gather_facts: false
  any_errors_fatal: true
  vars_files: [vars/common.yml]
  vars:
    flightgate_all_facts: >-
      {{ groups.nodes | map('extract', hostvars) | selectattr('flightgate_probe', 'defined') | map(attribute='flightgate_probe.node_facts') | list }}
  tasks:
    - name: Probe before
      ansible.builtin.import_tasks: tasks/probe.yml

    - name: Check before
      ansible.builtin.import_role:
        name: flightgate.openshift.preflight
      delegate_to: "{{ flightgate_host | default('localhost') }}"
      become: false
      module_defaults:
        group/flightgate.openshift.flightgate: "{{ flightgate_connection | default({}) }}"
      vars:
        preflight_pools: "{{ flightgate_pools | default([]) }}"
        preflight_config: "{{ flightgate_config | default('') }}"
        preflight_node_facts: "{{ flightgate_all_facts }}"
        preflight_report_dir: "{{ flightgate_reports }}"

    - name: Upgrade the host
      ansible.builtin.include_tasks: "{{ flightgate_host_tasks }}"

    - name: Probe after
      ansible.builtin.import_tasks: tasks/probe.yml

    - name: Check after
      ansible.builtin.import_role:
        name: flightgate.openshift.postflight
      delegate_to: "{{ flightgate_host | default('localhost') }}"
      become: false
      module_defaults:
        group/flightgate.openshift.flightgate: "{{ flightgate_connection | default({}) }}"
      vars:
        postflight_pools: "{{ flightgate_pools | default([]) }}"
        postflight_config: "{{ flightgate_config | default('') }}"
        postflight_node_facts: "{{ flightgate_all_facts }}"
        # No MachineConfig is on its way.
        postflight_render_quiet: 0s
        postflight_report_dir: "{{ flightgate_reports }}"
