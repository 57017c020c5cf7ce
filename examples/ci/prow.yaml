# Spyglass shows every junit*.xml in the artifacts folder. It hides a passing case's output, so warnings are recorded as flakes.
periodics:
  - name: flightgate-pre
    interval: 6h
    decorate: true
    spec:
      containers:
        - image: registry.example.com/flightgate:latest
          command: [/flightgate]
          args: [pre, --junit=/logs/artifacts/junit_pre.xml, --junit-flakes, --html=/logs/artifacts/pre.html]
          env:
            - {name: KUBECONFIG, value: /etc/cluster/kubeconfig}
          volumeMounts:
            - {name: cluster, mountPath: /etc/cluster, readOnly: true}
      volumes:
        - name: cluster
          secret: {secretName: flightgate-kubeconfig}
# A presubmit starts in the pull request's checkout. --since needs an image that has git too.
presubmits:
  example/cluster-config:
    - name: flightgate-change
      run_if_changed: ^machineconfigs/
      decorate: true
      spec:
        containers:
          - image: registry.example.com/flightgate-git:latest
            command: [/flightgate]
            args: [pre, --filename=machineconfigs, "--since=$(PULL_BASE_SHA)", --diff, --junit=/logs/artifacts/junit_pre.xml, --junit-flakes, --html=/logs/artifacts/pre.html]
            env:
              - {name: KUBECONFIG, value: /etc/cluster/kubeconfig}
            volumeMounts:
              - {name: cluster, mountPath: /etc/cluster, readOnly: true}
        volumes:
          - name: cluster
            secret: {secretName: flightgate-kubeconfig}
