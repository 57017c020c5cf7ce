# `pre --gate` for a pool, with its namespace and account. See docs/tasks/job.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [accounts/gate, template]
