# Scrapes the guard and alerts on it. Without monitoring for user-defined projects nothing reads it: see docs/tasks/gate.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [monitoring.yaml]
