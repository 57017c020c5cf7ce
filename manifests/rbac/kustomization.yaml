# Every role, bound to nobody, but signatures, which lies in a namespace of OpenShift's. See docs/reference/permissions.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [read, status, store, gate, upgrade, rollout, canary, apply, probe, trial, remediate]
