# Checks the new render, opens the gate and follows the rollout. With nothing to roll, it releases the hold.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../template]
patches:
- target: {kind: Job}
  patch: |-
    - {op: replace, path: /metadata/name, value: flightgate-postsync}
    # An hour beyond the default --deadline, so that flightgate has the last word.
    - {op: replace, path: /spec/activeDeadlineSeconds, value: 90000}
    - {op: replace, path: /spec/template/spec/containers/0/resources/requests/memory, value: 320Mi}
    - op: replace
      path: /spec/template/spec/containers/0/args
      value:
      - rollout
      - --pool=$(POOL)
      - --owner=$(OWNER)
      - --store=postsync-$(POOL)
      - --termination-log=/dev/termination-log
    - {op: add, path: /metadata/annotations, value: {argocd.argoproj.io/hook: PostSync}}
