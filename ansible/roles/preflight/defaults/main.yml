---
preflight_pools: []
preflight_src: []
preflight_definitions: []
preflight_base: []
preflight_since: ""
preflight_delete: []
preflight_exclude: []
preflight_to_version: ""
preflight_to_image: ""
preflight_window: ""
preflight_allow_not_recommended: false
preflight_config: ""
preflight_only: []
preflight_graph_data: ""
preflight_skip: []
preflight_trial: false
preflight_release_manifests: ""
preflight_fail_on: incomplete
preflight_probe_image: ""
preflight_node_facts: []
preflight_gate: false
preflight_reason: ""
preflight_notices: ""
preflight_start: ""
preflight_report_dir: ""
preflight_report_name: "{{ inventory_hostname }}"
