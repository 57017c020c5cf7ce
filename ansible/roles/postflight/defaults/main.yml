---
postflight_pools: []
postflight_baseline: "{{ preflight_result.report | default('') }}"
postflight_wait: true
postflight_deadline: ""
postflight_settle: ""
postflight_render_quiet: ""
postflight_async: 0
postflight_config: ""
postflight_only: []
postflight_skip: []
postflight_fail_on: incomplete
postflight_probe_image: "{{ preflight_probe_image | default('') }}"
postflight_node_facts: []
postflight_gate: false
postflight_reason: ""
postflight_report_dir: ""
postflight_report_name: "{{ inventory_hostname }}"
