# Run it as a service account that may read the cluster: see docs/reference/permissions.md.
apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: flightgate-pre
spec:
  params:
    - name: image
      description: An image with /flightgate and git, in your registry
    - name: base
      description: The commit that the pull request is based on, which the checkout must hold
    - name: folder
      description: The MachineConfigs, within the source
      default: machineconfigs
  workspaces:
    - name: source
      description: The pull request's checkout
      readOnly: true
    - name: reports
      description: Receives the reports, which are too large for a result
  steps:
    - name: pre
      image: $(params.image)
      workingDir: $(workspaces.reports.path)
      command: [/flightgate]
      args: [pre, "--filename=$(workspaces.source.path)/$(params.folder)", "--since=$(params.base)", --diff, --junit=junit_pre.xml, --json=pre.json, --html=pre.html]
      # Another user made the checkout.
      env:
        - {name: GIT_CONFIG_COUNT, value: "1"}
        - {name: GIT_CONFIG_KEY_0, value: safe.directory}
        - {name: GIT_CONFIG_VALUE_0, value: $(workspaces.source.path)}
      securityContext:
        runAsNonRoot: true
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
        seccompProfile: {type: RuntimeDefault}
