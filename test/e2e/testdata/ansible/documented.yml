# The play of docs/tasks/ansible.md, for an upgrade and for a change. Each post-flight's baseline expects what --check never starts.
- hosts: localhost
  gather_facts: false
  tasks:
    - ansible.builtin.import_role: {name: flightgate.openshift.preflight}
      vars: {preflight_to_version: 4.21.6, preflight_report_dir: unwritten}
    - flightgate.openshift.rollout: {to_version: 4.21.6}
    - ansible.builtin.import_role: {name: flightgate.openshift.postflight}
      vars: {postflight_report_dir: unwritten}

    - ansible.builtin.import_role: {name: flightgate.openshift.preflight}
      vars: {preflight_pools: [worker], preflight_src: [50-chrony.yaml]}
    - flightgate.openshift.rollout: {pools: [worker], src: [50-chrony.yaml]}
    - ansible.builtin.import_role: {name: flightgate.openshift.postflight}
      vars: {postflight_pools: [worker]}
    - ansible.builtin.assert:
        that: [postflight_result.verdict == 'go', postflight_result.msg is search('rolled nothing')]
