---
- name: Run the pre-flight
  flightgate.openshift.check:
    phase: pre
    pools: "{{ preflight_pools or omit }}"
    src: "{{ preflight_src or omit }}"
    definitions: "{{ preflight_definitions or omit }}"
    base: "{{ preflight_base or omit }}"
    since: "{{ preflight_since or omit }}"
    delete: "{{ preflight_delete or omit }}"
    exclude: "{{ preflight_exclude or omit }}"
    to_version: "{{ preflight_to_version or omit }}"
    to_image: "{{ preflight_to_image or omit }}"
    window: "{{ preflight_window or omit }}"
    allow_not_recommended: "{{ preflight_allow_not_recommended or omit }}"
    config: "{{ preflight_config or omit }}"
    only: "{{ preflight_only or omit }}"
    graph_data: "{{ preflight_graph_data or omit }}"
    skip: "{{ preflight_skip or omit }}"
    trial: "{{ preflight_trial }}"
    release_manifests: "{{ preflight_release_manifests or omit }}"
    fail_on: "{{ preflight_fail_on }}"
    probe: "{{ true if preflight_probe_image else omit }}"
    probe_image: "{{ preflight_probe_image or omit }}"
    node_facts: "{{ preflight_node_facts or omit }}"
    gate: "{{ preflight_gate }}"
    reason: "{{ preflight_reason or omit }}"
    notices: "{{ preflight_notices or omit }}"
    start: "{{ preflight_start or omit }}"
    junit: "{{ preflight_report_dir ~ '/junit_' ~ preflight_report_name ~ '_pre.xml' if preflight_report_dir else omit }}"
    json: "{{ preflight_report_dir ~ '/' ~ preflight_report_name ~ '_pre.json' if preflight_report_dir else omit }}"
    html: "{{ preflight_report_dir ~ '/' ~ preflight_report_name ~ '_pre.html' if preflight_report_dir else omit }}"
  register: preflight_result
  # Ansible would print the whole report of a failed task, which is megabytes on a large cluster.
  failed_when: false

- name: Stop unless the pre-flight passed
  ansible.builtin.fail:
    msg: "{{ preflight_result.msg }}"
  when: not preflight_result.passed | default(false)
