# Adds --probe to the pre-flight Job, and lets its account create the probe's pods.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../accounts/gate, ../template, ../../rbac/probe, binding.yaml]
patches:
- target: {kind: Job}
  patch: |-
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: --probe}
