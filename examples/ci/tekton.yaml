# Run it as a service account that may read the cluster: see docs/reference/permissions.md.
apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: flightgate-pre
spec:
  params:
    - name: image
      description: flightgate's image, in your registry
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
    # The image has no shell, so the step has a command and no script.
    - name: pre
      image: $(params.image)
      workingDir: $(workspaces.reports.path)
      command: [/flightgate]
      args: [pre, "--filename=$(workspaces.source.path)/$(params.folder)", --diff, --junit=junit_pre.xml, --json=pre.json, --html=pre.html]
      securityContext:
        runAsNonRoot: true
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
        seccompProfile: {type: RuntimeDefault}
