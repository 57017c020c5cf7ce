# The pre-flight Job with --trial.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../accounts/gate, ../template]
components: [component]
