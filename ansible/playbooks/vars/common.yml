---
# Ansible runs a local module in the playbook's folder, which here is inside the collection.
flightgate_reports: "{{ flightgate_report_dir | default((lookup('ansible.builtin.env', 'PWD') or '.') ~ '/flightgate-reports') }}"
