---
# The reports of an earlier run must not speak for a cluster that this one could not check.
- name: Remove the earlier reports
  ansible.builtin.file:
    path: "{{ flightgate_reports }}/{{ inventory_hostname }}.{{ item }}"
    state: absent
  loop: [json, html]
  diff: false
  changed_when: false

- name: Record the failure as JUnit
  ansible.builtin.template:
    src: junit_error.xml.j2
    dest: "{{ flightgate_reports }}/junit_{{ inventory_hostname }}.xml"
    mode: "0644"
  diff: false
  changed_when: false
