---
- name: Make one table for the fleet
  run_once: true
  vars:
    flightgate_table: "{{ lookup('ansible.builtin.template', playbook_dir ~ '/templates/summary.md.j2') }}"
  block:
    - name: Show it
      ansible.builtin.debug:
        msg: "{{ flightgate_table.splitlines() }}"

    - name: Make the folder for it
      ansible.builtin.file:
        path: "{{ flightgate_reports }}"
        state: directory
        mode: u+rwx
      changed_when: false

    - name: Keep it beside the reports
      ansible.builtin.copy:
        content: "{{ flightgate_table }}"
        dest: "{{ flightgate_reports }}/summary.md"
        mode: "0644"
      diff: false
      changed_when: false
      when: not ansible_check_mode
