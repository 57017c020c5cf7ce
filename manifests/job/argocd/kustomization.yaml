# Hooks for the Argo CD application that holds a pool's MachineConfigs.
# PreSync runs before anything is synced, so install manifests/job/accounts/rollout beforehand.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [presync, postsync, syncfail]
patches:
- target: {kind: Job}
  patch: |-
    - {op: add, path: /metadata/annotations/argocd.argoproj.io~1hook-delete-policy, value: BeforeHookCreation}
    - {op: replace, path: /spec/template/spec/serviceAccountName, value: flightgate-rollout}
    # Give each application its own owner with commonAnnotations.
    - {op: add, path: /spec/template/metadata/annotations/flightgate~1owner, value: argocd}
    - op: add
      path: /spec/template/spec/containers/0/env/-
      value: {name: OWNER, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['flightgate/owner']"}}}
