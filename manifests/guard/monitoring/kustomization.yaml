# Scrapes the guard and alerts on it. It needs monitoring for user-defined projects.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [monitoring.yaml]
