---
ansible_python_interpreter: "{{ ansible_playbook_python }}"
# Without a change, the fleet is only checked.
flightgate_has_change: "{{ flightgate_to_version is defined or flightgate_src is defined or flightgate_definitions is defined }}"
