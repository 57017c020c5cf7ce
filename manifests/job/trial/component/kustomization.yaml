# Adds --trial to one Job, and lets that Job's account act as the controllers that create pods.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [../../../rbac/trial, binding.yaml]
patches:
- target: {kind: Job}
  patch: |-
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: --trial}
replacements:
- source: {kind: Job, fieldPath: spec.template.spec.serviceAccountName}
  targets:
  - select: {kind: ClusterRoleBinding, name: ACCOUNT-trial}
    fieldPaths: [subjects.0.name]
  - select: {kind: ClusterRoleBinding, name: ACCOUNT-trial}
    fieldPaths: [metadata.name]
    options: {delimiter: "-", index: 0}
