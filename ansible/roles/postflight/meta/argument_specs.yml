---
argument_specs:
  main:
    short_description: Wait for a rollout, and stop the play if it made something worse
    description:
      - Registers the check module's result as C(postflight_result).
      - Takes the connection from the play's C(module_defaults), the K8S_AUTH variables or the kubeconfig.
    options:
      postflight_pools:
        description: The pools that roll. Empty means every pool.
        type: list
        elements: str
      postflight_baseline:
        description: The pre-flight's report or its path. The default is that of the preflight role.
        type: raw
      postflight_wait:
        description: First wait until the rollout has finished.
        type: bool
        default: true
      postflight_deadline:
        description: The longest wait, such as 4h.
        type: str
      postflight_settle:
        description: How long a blocker may take to clear by itself.
        type: str
      postflight_render_quiet:
        description: How long a rendered configuration must stay the same to count as final.
        type: str
      postflight_async:
        description: Run the wait as an async task with this limit in seconds, for a connection that may drop.
        type: int
        default: 0
      postflight_config:
        description: The path of flightgate's configuration file, or its content.
        type: raw
      postflight_only:
        description: Run only these checks.
        type: list
        elements: str
      postflight_skip:
        description: Checks not to run.
        type: list
        elements: str
      postflight_fail_on:
        description: Which verdicts fail the play, as for the check module.
        type: str
        choices: [warn, incomplete, no-go, never]
        default: incomplete
      postflight_probe_image:
        description: Probe each node with a pod of this image of flightgate. The default is preflight_probe_image.
        type: str
      postflight_node_facts:
        description: What the node_probe module returned for each node.
        type: list
        elements: dict
      postflight_gate:
        description: Also set the gate by the verdict.
        type: bool
        default: false
      postflight_reason:
        description: Why the gate is closed, opened or released.
        type: str
      postflight_report_dir:
        description: The folder for the JUnit, JSON and HTML reports. Empty writes none.
        type: str
      postflight_report_name:
        description: A name to put in the report files' names, such as the cluster's or the host's.
        type: str
