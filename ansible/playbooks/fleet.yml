---
# ansible-playbook -i fleet.yml flightgate.openshift.fleet -e flightgate_to_version=4.21.6
# Each host of the group `clusters` is one cluster. Those that are also in `canaries` go first.
- name: Change the canaries
  hosts: clusters:&canaries
  serial: "{{ flightgate_batch | default(5) }}"
  connection: local
  gather_facts: false
  vars_files: [vars/common.yml, vars/fleet.yml]
  tasks:
    - name: Change one cluster
      ansible.builtin.import_tasks: tasks/fleet_member.yml

- name: Change the other clusters
  hosts: clusters:!canaries
  serial: "{{ flightgate_batch | default(5) }}"
  connection: local
  gather_facts: false
  vars_files: [vars/common.yml, vars/fleet.yml]
  tasks:
    - name: Change one cluster
      ansible.builtin.import_tasks: tasks/fleet_member.yml

- name: Sum up
  hosts: clusters
  connection: local
  gather_facts: false
  vars_files: [vars/common.yml, vars/fleet.yml]
  tasks:
    - name: Make the summary
      ansible.builtin.import_tasks: tasks/fleet_summary.yml

    - name: Stand in for a missing report
      ansible.builtin.import_tasks: tasks/fleet_no_report.yml
      when: flightgate_outcome.verdict == 'none' and not ansible_check_mode

    - name: Fail for each cluster that failed
      ansible.builtin.assert:
        that: not flightgate_outcome.failed
        fail_msg: "{{ flightgate_outcome.message }}"
        quiet: true
