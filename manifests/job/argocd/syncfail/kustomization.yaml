# Releases this application's own hold, unless an unchecked change would then roll.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../template]
patches:
- target: {kind: Job}
  patch: |-
    - {op: replace, path: /metadata/name, value: flightgate-syncfail}
    - op: replace
      path: /spec/template/spec/containers/0/args
      value:
      - gate
      - release
      - --pool=$(POOL)
      - --owner=$(OWNER)
    - {op: add, path: /metadata/annotations, value: {argocd.argoproj.io/hook: SyncFail}}
