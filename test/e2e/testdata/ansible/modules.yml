# The budget of shop/web blocks the workers' drain, and shop/lone has one replica.
- hosts: localhost
  gather_facts: false
  tasks:
    - name: A no-go fails, names its cause and returns the report
      block:
        - ansible.builtin.import_role: {name: flightgate.openshift.preflight}
          vars: {preflight_pools: [worker]}
        - ansible.builtin.fail: {msg: It passed}
      rescue:
        - ansible.builtin.assert:
            that:
              - ansible_failed_result.msg is search('drain/.*shop/web')
              - ansible_failed_result.msg is search('(?m)^    oc ')
              - preflight_result.report.verdict == 'no-go'
              - preflight_result is not changed
              - ansible_failed_result.report is not defined

    - name: Missing evidence fails by default
      flightgate.openshift.check: {impersonate_user: nobody}
      ignore_errors: true
      register: blind
    - name: Unless fail_on tolerates it
      flightgate.openshift.check: {impersonate_user: nobody, fail_on: no-go, config: none}
    - name: A dump needs no cluster, and a warning can be made to fail
      flightgate.openshift.check: {from_dump: [saved.json.gz], only: [disruption], fail_on: warn, kubeconfig: absent.yaml, notices: notices, start: 2026-06-06T22:00:00Z}
      ignore_errors: true
      register: strict
    - name: A rollout that outlasts its window is a no-go
      flightgate.openshift.check: {from_dump: [saved.json.gz], only: [drain], window: 60, max_unavailable: 2, fail_on: never}
      register: planned
      failed_when: planned.report.windowSeconds != 60 or planned.report.maxUnavailable != '2' or 'WindowExceeded' not in planned.report | to_json
    - name: Held workers are left out of the plan
      flightgate.openshift.check: {from_dump: [saved.json.gz], only: [drain], to_version: 4.21.6, hold_workers: true, fail_on: never}
      register: held
      failed_when: held.report.held != ['worker']
    - name: A missing program
      flightgate.openshift.check: {executable: absent}
      ignore_errors: true
      register: absent
    - name: A program of another format
      flightgate.openshift.check: {executable: "{{ playbook_dir }}/newer"}
      ignore_errors: true
      register: newer
    - name: A kubeconfig that is not there must not lead to the default cluster
      flightgate.openshift.gate: {kubeconfig: absent.yaml}
      ignore_errors: true
      register: lost

    - name: Check mode changes nothing
      check_mode: true
      block:
        - flightgate.openshift.check: {pools: [worker], gate: true, fail_on: never, junit: unwritten.xml}
          register: would_gate
        - flightgate.openshift.remediate: {pools: [worker], allow: [relax-budget]}
          register: would_remediate
        - flightgate.openshift.gate: {state: closed, pools: [worker]}
          register: would_close
        - flightgate.openshift.rollout:
            pools: [worker]
            definitions:
              - apiVersion: machineconfiguration.openshift.io/v1
                kind: MachineConfig
                metadata: {name: 50-quiet, labels: {machineconfiguration.openshift.io/role: worker}}
                spec: {kernelArguments: [quiet]}
          failed_when: false
          register: would_refuse

    - name: A change is judged and shown
      ansible.builtin.import_role: {name: flightgate.openshift.preflight}
      vars: {preflight_src: [50-chrony.yaml], preflight_only: [machineconfig]}

    - name: Follow a rollout
      flightgate.openshift.status:
      register: now
      until: now.state == 'idle'
    - ansible.builtin.assert:
        that: [now is not changed, now.status.pools | map(attribute='name') | list is contains('worker')]

    - name: Close twice
      flightgate.openshift.gate: {state: closed, pools: [worker]}
      loop: [1, 2]
      register: closed
    - name: The budget is still there, so the gate stays closed
      flightgate.openshift.gate: {state: open, pools: [worker]}
      ignore_errors: true
      register: refused
    - name: The configuration can be given in place
      flightgate.openshift.gate: {state: open, pools: [worker], config: {apiVersion: flightgate/v1, kind: Policy, severities: {drain: warn}}}
      register: opened
    - flightgate.openshift.gate: {state: released, pools: [worker]}
      register: released

    - ansible.builtin.assert:
        that:
          - blind is failed and blind.verdict == 'incomplete' and 'could not tell' in blind.msg
          - strict is failed and strict.verdict == 'no-go' and 'shop/lone' in strict.msg
          - absent is failed and 'make install' in absent.msg
          - newer is failed and 'speaks flightgate/v2' in newer.msg
          - lost is failed and 'absent.yaml does not exist' in lost.msg
          - would_gate is changed and would_remediate is changed and would_close is changed
          - would_refuse.verdict == 'no-go' and 'the gate would close' in would_refuse.msg and 'would be closed' in would_close.msg
          - "[would_gate, would_close, would_refuse] | to_json is not search('is closed|has stopped')"
          - would_gate.report.gates[0].dryRun
          - (playbook_dir ~ '/unwritten.xml') is not exists
          - closed.results | map(attribute='changed') | list == [true, false]
          - refused is failed and refused.gates[0].state == 'closed' and 'shop/web' in refused.msg
          - opened is changed and opened.gates[0].state == 'open'
          - opened.msg is search('go, \d blockers? lowered') and opened.gates[0].reason is search('^pre-flight go, \d blockers? lowered')
          - released is changed and released.gates[0].state == 'released'
