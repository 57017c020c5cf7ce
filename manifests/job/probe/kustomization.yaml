# The pre-flight Job with --probe. Its post-flight needs the component too.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../accounts/gate, ../template]
components: [component]
