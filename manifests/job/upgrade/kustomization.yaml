# Takes the cluster to the release that the annotation flightgate/to names. Without one it fails at once, and writes nothing.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../accounts/upgrade, ../template]
patches:
- target: {kind: Job}
  patch: |-
    - {op: replace, path: /metadata/name, value: flightgate-upgrade}
    - {op: replace, path: /spec/template/spec/serviceAccountName, value: flightgate-rollout-upgrade}
    # An hour beyond the default --deadline, so that flightgate has the last word.
    - {op: replace, path: /spec/activeDeadlineSeconds, value: 90000}
    # Its watches keep the cluster in memory beside each check's snapshot.
    - {op: replace, path: /spec/template/spec/containers/0/resources/requests/memory, value: 320Mi}
    - {op: remove, path: /spec/template/metadata/annotations/flightgate~1pool}
    - op: replace
      path: /spec/template/spec/containers/0/env/0
      value: {name: TO, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['flightgate/to']"}}}
    - op: replace
      path: /spec/template/spec/containers/0/args
      value:
      - rollout
      - --to=$(TO)
      - --store=upgrade
      - --termination-log=/dev/termination-log
