---
# Ansible runs a local module in the playbook's folder, which here is inside the collection.
flightgate_reports: "{{ flightgate_report_dir | default((lookup('ansible.builtin.env', 'PWD') or '.') ~ '/flightgate-reports') }}"
# What the variables say of how a cluster is judged.
flightgate_scope:
  pools: "{{ flightgate_pools | default([]) }}"
  config: "{{ flightgate_config | default('') }}"
  allow_not_recommended: "{{ flightgate_allow_not_recommended | default(false) }}"
  probe: "{{ flightgate_probe_image | default('') | length > 0 }}"
  probe_image: "{{ flightgate_probe_image | default('') }}"
# A check or a remediation judges a cluster as its rollout would.
flightgate_judging_options:
  - [pools, config, skip, timeout, fail_on, state_namespace, allow_not_recommended, graph_data, allow_plugins, trial, trial_rate, release_manifests]
  - [probe, probe_image, probe_namespace, probe_concurrency, probe_timeout, node_facts_src]
flightgate_judging: >-
  {{ flightgate_scope | combine(flightgate_rollout_options | default({}) | dict2items
     | selectattr('key', 'in', flightgate_judging_options | flatten) | items2dict) }}
flightgate_only: "{{ flightgate_rollout_options.only | default([]) }}"
flightgate_release_image: "{{ flightgate_rollout_options.to_image | default(flightgate_to_image) | default('') }}"
