# A component that adds --trial to the guard, and lets its account act as the controllers that create pods.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [../../rbac/trial, binding.yaml]
patches:
- target: {kind: Deployment}
  patch: |-
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: --trial}
