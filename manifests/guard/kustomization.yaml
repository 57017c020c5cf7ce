# The controller, for pools labelled flightgate/guard=true. See docs/tasks/gate.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../job/accounts/rollout, deployment.yaml, service.yaml]
