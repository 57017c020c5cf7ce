# An account that reads and stores its report.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels: [{pairs: {app.kubernetes.io/name: flightgate}}]
resources: [../../../rbac/read, ../../../rbac/store, account.yaml]
