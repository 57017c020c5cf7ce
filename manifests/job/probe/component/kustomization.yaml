# Adds --probe to one Job, and lets that Job's account create the probe's pods.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [../../../rbac/probe, binding.yaml]
patches:
- target: {kind: Job}
  patch: |-
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: --probe}
replacements:
- source: {kind: Job, fieldPath: spec.template.spec.serviceAccountName}
  targets:
  - select: {kind: RoleBinding, namespace: flightgate-probe}
    fieldPaths: [metadata.name, subjects.0.name]
