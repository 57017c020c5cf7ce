# An account that can do what that of a rollout can, and start an upgrade.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels: [{pairs: {app.kubernetes.io/name: flightgate}}]
resources: [../../../rbac/read, ../../../rbac/store, ../../../rbac/gate, ../../../rbac/rollout, ../../../rbac/upgrade, account.yaml]
