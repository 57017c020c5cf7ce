---
# ansible-playbook flightgate.openshift.upgrade -e flightgate_to_version=4.21.6
- name: Upgrade a cluster behind the gate
  hosts: "{{ flightgate_host | default('localhost') }}"
  gather_facts: false
  vars_files: [vars/common.yml]
  tasks:
    - name: Require a target version
      ansible.builtin.assert:
        that: flightgate_to_version is defined
        fail_msg: Set flightgate_to_version to the release to upgrade to.
        quiet: true

    - name: Upgrade
      ansible.builtin.import_tasks: tasks/change.yml
