---
# ansible-playbook flightgate.openshift.machineconfig -e flightgate_pools=worker -e flightgate_src=$PWD/50-chrony.yaml
- name: Roll out a MachineConfig change behind the gate
  hosts: "{{ flightgate_host | default('localhost') }}"
  gather_facts: false
  vars_files: [vars/common.yml]
  tasks:
    - name: Require the pools
      ansible.builtin.assert:
        that: flightgate_pools is defined
        fail_msg: Set flightgate_pools, and the change in flightgate_src or flightgate_definitions.
        quiet: true

    - name: Roll out
      ansible.builtin.import_tasks: tasks/change.yml
