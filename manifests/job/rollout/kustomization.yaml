# Takes a change that is held at the gate through pre-flight, rollout and post-flight.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../accounts/rollout, ../template]
patches:
- target: {kind: Job}
  patch: |-
    - {op: replace, path: /metadata/name, value: flightgate-rollout}
    - {op: replace, path: /spec/template/spec/serviceAccountName, value: flightgate-rollout}
    # An hour beyond the default --deadline, so that flightgate has the last word.
    - {op: replace, path: /spec/activeDeadlineSeconds, value: 90000}
    # Its watches keep the cluster in memory beside each check's snapshot.
    - {op: replace, path: /spec/template/spec/containers/0/resources/requests/memory, value: 320Mi}
    - op: replace
      path: /spec/template/spec/containers/0/args
      value:
      - rollout
      - --pool=$(POOL)
      - --store=rollout-$(POOL)
      - --termination-log=/dev/termination-log
