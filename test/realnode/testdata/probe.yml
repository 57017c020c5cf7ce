# The node's mirror lacks the image etcd of the release.
- hosts: localhost
  gather_facts: false
  module_defaults:
    group/flightgate.openshift.flightgate: {executable: "{{ flightgate }}"}
    flightgate.openshift.check: {pools: [master], to_version: "{{ target }}", to_image: "{{ digest }}", only: [images, host], fail_on: never}
  tasks:
    - flightgate.openshift.check: {probe: true, probe_image: "{{ image }}", probe_timeout: 180}
      register: by_pod

    - flightgate.openshift.check: {probe_requests: true}
      register: asked
    - flightgate.openshift.node_probe: {request: "{{ asked.probe_requests['master-0'] }}"}
      register: answer
    - flightgate.openshift.check: {node_facts: ["{{ answer.node_facts }}"]}
      register: by_module

    - ansible.builtin.assert:
        that:
          - item.verdict == 'no-go' and item.msg is search('images/NotMirrored.*etcd')
          - (item.report.checks | selectattr('id', 'eq', 'host') | first).status != 'skip'
        fail_msg: "{{ item.msg }}"
      loop: ["{{ by_pod }}", "{{ by_module }}"]
      loop_control: {label: "{{ item.verdict }}"}
