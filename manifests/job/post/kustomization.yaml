# Waits for the pool, compares it with the pre-flight Job's report, and releases the gate on a go.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../accounts/gate, ../template]
patches:
- target: {kind: Job}
  patch: |-
    - {op: replace, path: /metadata/name, value: flightgate-post}
    # An hour beyond the default --deadline, so that flightgate has the last word.
    - {op: replace, path: /spec/activeDeadlineSeconds, value: 90000}
    - op: replace
      path: /spec/template/spec/containers/0/args
      value:
      - post
      - --pool=$(POOL)
      - --wait
      - --gate
      - --baseline=configmap/pre-$(POOL)
      - --store=post-$(POOL)
      - --termination-log=/dev/termination-log
