---
argument_specs:
  main:
    short_description: Stop the play unless the cluster is ready for a rollout
    description:
      - Registers the check module's result as C(preflight_result).
      - Takes the connection from the play's C(module_defaults), the K8S_AUTH variables or the kubeconfig.
    options:
      preflight_pools:
        description: The pools that roll. Empty means every pool.
        type: list
        elements: str
      preflight_src:
        description: Files or folders of MachineConfigs and the like, to judge before they are applied.
        type: list
        elements: path
      preflight_definitions:
        description: The same as objects.
        type: list
        elements: dict
      preflight_base:
        description: The same files before the change.
        type: list
        elements: path
      preflight_since:
        description: A revision in Git from which to take the files before the change.
        type: str
      preflight_delete:
        description: Objects that the change deletes, each as KIND/NAME.
        type: list
        elements: str
      preflight_exclude:
        description: Patterns of the files and folders that are not read.
        type: list
        elements: str
      preflight_to_version:
        description: The target version of a cluster upgrade.
        type: str
      preflight_to_image:
        description: The image of that release, by digest, for a cluster with no update service.
        type: str
      preflight_window:
        description: The maintenance window, such as 4h. A rollout that would take longer is a no-go.
        type: str
      preflight_allow_not_recommended:
        description: Accept the risks of a target that is not recommended for the cluster.
        type: bool
        default: false
      preflight_config:
        description: The path of flightgate's configuration file, or its content.
        type: raw
      preflight_only:
        description: Run only these checks.
        type: list
        elements: str
      preflight_graph_data:
        description: The update service's graph data, for the risks of an upgrade without that service.
        type: str
      preflight_skip:
        description: Checks not to run.
        type: list
        elements: str
      preflight_trial:
        description: Also ask the API server, by a dry run, whether it would admit each moving workload's next pod.
        type: bool
        default: false
      preflight_release_manifests:
        description: A folder with the target release's manifests, against which the upgrade is checked.
        type: str
      preflight_fail_on:
        description: Which verdicts fail the play, as for the check module.
        type: str
        choices: [warn, incomplete, no-go, never]
        default: incomplete
      preflight_probe_image:
        description: Probe each node with a pod of this image of flightgate.
        type: str
      preflight_node_facts:
        description: What the node_probe module returned for each node.
        type: list
        elements: dict
      preflight_gate:
        description: Also set the gate by the verdict.
        type: bool
        default: false
      preflight_reason:
        description: Why the gate is closed, opened or released.
        type: str
      preflight_notices:
        description: The folder for a notice to each team that will lose something. Empty writes none.
        type: str
      preflight_start:
        description: When the rollout starts, for the notices' clock times.
        type: str
      preflight_report_dir:
        description: The folder for the JUnit, JSON and HTML reports. Empty writes none.
        type: str
      preflight_report_name:
        description: A name to put in the report files' names, such as the cluster's or the host's.
        type: str
