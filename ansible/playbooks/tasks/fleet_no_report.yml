---
# The reports of an earlier run must not speak for a cluster that this one could not check.
- name: Set the earlier reports aside
  ansible.builtin.command:
    argv: [mv, -f, --, "{{ flightgate_earlier }}", "{{ flightgate_earlier }}.old"]
  vars:
    flightgate_earlier: "{{ flightgate_reports }}/{{ inventory_hostname }}.{{ item }}"
  loop: [json, html]
  when: flightgate_earlier is file
  changed_when: false

- name: Record the failure as JUnit
  ansible.builtin.template:
    src: junit_error.xml.j2
    dest: "{{ flightgate_reports }}/junit_{{ inventory_hostname }}.xml"
    mode: "0644"
  diff: false
  changed_when: false
