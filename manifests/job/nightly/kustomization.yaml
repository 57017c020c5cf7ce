# A pre-flight of every pool each night. It changes nothing but its report.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../accounts/check, ../template, cronjob.yaml]
patches:
- target: {kind: Job}
  patch: |-
    - {op: replace, path: /metadata/name, value: flightgate-nightly}
    - {op: replace, path: /spec/template/spec/serviceAccountName, value: flightgate-check}
    - op: replace
      path: /spec/template/spec/containers/0/args
      value:
      - pre
      - --store=nightly
      - --termination-log=/dev/termination-log
    # The Job only lends its spec to the CronJob, and is left out of the output.
    - {op: add, path: /metadata/annotations, value: {config.kubernetes.io/local-config: "true"}}
replacements:
- source: {kind: Job, fieldPath: spec}
  targets:
  - select: {kind: CronJob}
    fieldPaths: [spec.jobTemplate.spec]
