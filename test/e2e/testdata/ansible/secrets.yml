# Every way to hand over a token. Each task fails unless it reached the cluster.
- hosts: localhost
  gather_facts: false
  vars:
    content: "{{ lookup('file', kubeconfig_file) | from_yaml }}"
    token: "{{ content.users[0].user.token }}"
  module_defaults:
    group/flightgate.openshift.flightgate: {executable: "{{ spy }}"}
  tasks:
    - name: A kubeconfig as a dictionary, under async
      flightgate.openshift.check: {kubeconfig: "{{ content }}", wait: true, phase: post, render_quiet: 2}
      async: 600
      poll: 1
      register: result
      failed_when: result.verdict != 'go' or '********' in result.report | to_json
    - name: A kubeconfig as text
      flightgate.openshift.gate: {kubeconfig: "{{ lookup('file', kubeconfig_file) }}"}
    - name: A host and a token
      flightgate.openshift.gate: {host: "{{ server }}", api_key: "{{ token }}", ssl_ca_cert: "{{ authority }}"}
    - name: A token that replaces the kubeconfig's
      flightgate.openshift.gate:
        kubeconfig: "{{ content | combine({'users': [{'name': 'lab', 'user': {'token': 'expired'}}]}) }}"
        api_key: "{{ token }}"
    - name: AAP's variables
      flightgate.openshift.gate: {api_key: "{{ token }}"}
      environment: {K8S_AUTH_HOST: "{{ server }}", K8S_AUTH_VERIFY_SSL: "False", K8S_AUTH_SSL_CA_CERT: "{{ authority }}"}
    - name: A misspelt option, which Ansible echoes with the others
      flightgate.openshift.check: {kubeconfig: "{{ content }}", pool: worker}
      register: result
      failed_when: "'Unsupported parameters' not in result.msg"
