---
- name: Run the post-flight
  flightgate.openshift.check:
    phase: post
    pools: "{{ postflight_pools or omit }}"
    baseline: "{{ postflight_baseline or omit }}"
    wait: "{{ postflight_wait }}"
    deadline: "{{ postflight_deadline or omit }}"
    settle: "{{ postflight_settle or omit }}"
    render_quiet: "{{ postflight_render_quiet or omit }}"
    config: "{{ postflight_config or omit }}"
    only: "{{ postflight_only or omit }}"
    skip: "{{ postflight_skip or omit }}"
    fail_on: "{{ postflight_fail_on }}"
    probe: "{{ true if postflight_probe_image else omit }}"
    probe_image: "{{ postflight_probe_image or omit }}"
    node_facts: "{{ postflight_node_facts or omit }}"
    gate: "{{ postflight_gate }}"
    reason: "{{ postflight_reason or omit }}"
    junit: "{{ postflight_report_dir ~ '/junit_' ~ postflight_report_name ~ '_post.xml' if postflight_report_dir else omit }}"
    json: "{{ postflight_report_dir ~ '/' ~ postflight_report_name ~ '_post.json' if postflight_report_dir else omit }}"
    html: "{{ postflight_report_dir ~ '/' ~ postflight_report_name ~ '_post.html' if postflight_report_dir else omit }}"
  async: "{{ 0 if ansible_check_mode else postflight_async }}"
  register: postflight_result
  # Ansible would print the whole report of a failed task, which is megabytes on a large cluster.
  failed_when: false

- name: Stop unless the post-flight passed
  ansible.builtin.fail:
    msg: "{{ postflight_result.msg }}"
  when: not postflight_result.passed | default(false)
