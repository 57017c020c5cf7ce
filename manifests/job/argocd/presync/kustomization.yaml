# Checks the cluster and holds the pool, so that the sync's change renders but does not roll.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../template]
patches:
- target: {kind: Job}
  patch: |-
    - {op: replace, path: /metadata/name, value: flightgate-presync}
    - op: replace
      path: /spec/template/spec/containers/0/args
      value:
      - gate
      - close
      - --check
      - --pool=$(POOL)
      - --owner=$(OWNER)
      - --store=presync-$(POOL)
      - --termination-log=/dev/termination-log
    - {op: add, path: /metadata/annotations, value: {argocd.argoproj.io/hook: PreSync}}
