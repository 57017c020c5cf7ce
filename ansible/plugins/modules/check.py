# SPDX-License-Identifier: Apache-2.0
from __future__ import annotations

DOCUMENTATION = r"""
module: check
short_description: Run a pre-flight or a post-flight on an OpenShift cluster
description:
  - Before a rollout, says whether it is safe to start. After one, says whether it has finished and what it made worse.
  - Only reads, unless O(gate) is set. A failure's message names the blockers, their objects and their fixes.
version_added: 0.1.0
author: The flightgate project
extends_documentation_fragment:
  - flightgate.openshift.common
  - flightgate.openshift.common.judging
  - flightgate.openshift.common.dump
  - flightgate.openshift.common.reporting
attributes:
  check_mode:
    description: Runs the checks, and neither moves a gate nor writes a file. Since nothing has rolled, a live post-flight with O(wait)
      or O(baseline) uses neither, and its verdict fails nothing.
    support: full
  diff_mode:
    description: Shows the gates that moved, and what O(src) and O(definitions) would change on the nodes.
      The task then counts as changed, since Ansible shows no other diff.
    support: full
options:
  phase:
    description: V(pre) checks before a rollout, and V(post) after it.
    type: str
    choices: [pre, post]
    default: pre
  src:
    description:
      - For O(phase=pre), files or folders of MachineConfigs and the like, on the host that runs the task.
      - The cluster is judged as it would be with them applied. Nothing is applied, and O(gate) does not go with it.
    type: list
    elements: path
  definitions:
    description: The same as objects. Ansible logs a task's options, so set C(no_log) if a file in them is secret.
    type: list
    elements: dict
  base:
    description: The same files as O(src) before the change. What is gone is deleted, and what is the same is no part of the change.
    type: list
    elements: path
  since:
    description: A revision in Git from which to take the files of O(src) before the change. It does not go with O(base) or O(definitions).
    type: str
  delete:
    description: Objects that the change deletes, each as V(KIND/NAME).
    type: list
    elements: str
  exclude:
    description: Patterns of the files and folders in O(src) that are not read.
    type: list
    elements: str
  notices:
    description:
      - For O(phase=pre), a folder for one Markdown notice to each team that will lose something.
      - The notices of an earlier run are removed from it. Check mode leaves it as it is.
    type: path
  start:
    description: With O(notices), when the rollout starts, such as V(2026-06-06T22:00+02:00).
    type: str
  to_image:
    description: The release image of O(to_version), by digest, for a cluster with no update service.
    type: str
  window:
    description: For O(phase=pre), the maintenance window, in seconds or as V(4h). A rollout that would take longer is a no-go.
    type: str
  max_unavailable:
    description:
      - For O(phase=pre), judge as if the pools outside the control plane had this number or percentage.
      - No pool is changed, and O(gate) does not go with it.
    type: str
  hold_workers:
    description:
      - With O(to_version), plan only the control plane. The target may then be the next EUS release, two hops away.
      - O(gate) does not go with it.
    type: bool
    default: false
  node_facts:
    description: What M(flightgate.openshift.node_probe) returned for each node of the rollout.
    type: list
    elements: dict
  probe_requests:
    description: Return RV(probe_requests), so that M(flightgate.openshift.node_probe) can answer for this change or release.
    type: bool
    default: false
  gate:
    description: Close the gate unless the verdict is go. On go, a pre-flight opens it and a post-flight releases it.
    type: bool
    default: false
  baseline:
    description: For O(phase=post), the pre-flight's report, as the path of its JSON or as the registered RV(report).
    type: raw
  wait:
    description: For O(phase=post), first wait until the rollout has finished. Use C(async) over a connection that may drop.
    type: bool
    default: false
  deadline:
    description: With O(wait), the longest wait, in seconds or as V(4h).
    type: str
  settle:
    description: With O(wait), how long a blocker may take to clear by itself.
    type: str
  poll_interval:
    description: With O(wait), how often to poll the cluster.
    type: str
  check_interval:
    description: With O(wait), the time between two runs of the checks.
    type: str
  render_timeout:
    description: With O(wait), the longest wait for a change to be rendered.
    type: str
  render_quiet:
    description: With O(wait), how long a rendered configuration must stay the same to count as final.
    type: str
"""

EXAMPLES = r"""
- name: Stop unless the workers can roll
  flightgate.openshift.check:
    phase: pre
    pools: [worker]
    junit: reports/junit_pre.xml
  register: before

- name: Show what a change would do, and stop if it is faulty
  flightgate.openshift.check:
    src: [machineconfigs/]
  diff: true

- name: Stop unless the upgrade fits the night
  flightgate.openshift.check:
    to_version: 4.21.6
    window: 4h

- name: Wait for the rollout, then see what got worse
  flightgate.openshift.check:
    phase: post
    pools: [worker]
    baseline: "{{ before.report }}"
    wait: true
    deadline: 4h
  async: 15000
  poll: 30
"""

RETURN = r"""
probe_requests:
  description: What each node of the rollout is to be asked, by its name.
  returned: with O(probe_requests)
  type: dict
passed:
  description: Whether the task succeeded. C(failed_when) does not change it.
  returned: unless the options are refused
  type: bool
verdict:
  description: V(go), V(no-go) or V(incomplete).
  returned: when checks ran, also on failure
  type: str
report:
  description: The whole report of the last checks that ran, as C(flightgate pre -o json) prints it.
  returned: when checks ran, also on failure
  type: dict
"""

from pathlib import Path
from typing import Any

from ..module_utils.flightgate import CHANGE_OPTIONS, COMMON_OPTIONS, DUMP_OPTIONS, JUDGING_OPTIONS, REPORTING_OPTIONS, FlightgateModule
from ..module_utils.wording import name_of, outcome

ARGUMENT_SPEC: dict[str, dict[str, Any]] = {
    **COMMON_OPTIONS,
    **JUDGING_OPTIONS,
    **REPORTING_OPTIONS,
    "phase": {"type": "str", "choices": ["pre", "post"], "default": "pre"},
    **CHANGE_OPTIONS,
    "notices": {"type": "path"},
    "start": {"type": "str"},
    "window": {"type": "str"},
    "max_unavailable": {"type": "str"},
    "hold_workers": {"type": "bool", "default": False},
    "to_image": {"type": "str"},
    **DUMP_OPTIONS,
    "probe_requests": {"type": "bool", "default": False},
    "node_facts": {"type": "list", "elements": "dict"},
    "gate": {"type": "bool", "default": False},
    "baseline": {"type": "raw"},
    "wait": {"type": "bool", "default": False},
    "deadline": {"type": "str"},
    "settle": {"type": "str"},
    "poll_interval": {"type": "str"},
    "check_interval": {"type": "str"},
    "render_quiet": {"type": "str"},
    "render_timeout": {"type": "str"},
}
WAITING = ("wait", "deadline", "settle", "poll_interval", "check_interval", "render_quiet", "render_timeout")
PLANNING = ("to_image", "window", "max_unavailable", "hold_workers")
NOT_IN_PHASE = {"pre": ("baseline", *WAITING), "post": (*CHANGE_OPTIONS, "notices", "start", "to_version", *PLANNING)}


def run_with_requests(module: FlightgateModule, phase: str) -> dict[str, Any]:
    """Run the checks, and add what each node's probe is to be asked to the result."""
    folder = Path(module.tmpdir, "requests")
    module.launch.flags["probe-requests"] = str(folder)
    report = module.run(phase, kind="Report")
    module.result["probe_requests"] = {file.stem: file.read_text().strip() for file in folder.glob("*.request")}
    return report


def main() -> None:
    module = FlightgateModule(ARGUMENT_SPEC, required_by={"start": "notices"})
    params, phase = module.params, module.params["phase"]
    for option in NOT_IN_PHASE[phase]:
        if params[option]:
            module.fail(f"The option {option} does not go with phase: {phase}.")
    # The tasks before have rolled nothing and written no baseline, so what a post-flight waits for would never come.
    nothing_rolled = module.check_mode and not params["from_dump"] and bool(params["wait"] or params["baseline"])
    if not params["from_dump"]:
        module.connect()
    module.pass_on_judging()
    module.pass_on_reporting()
    module.pass_on_change()
    module.pass_on("gate", *DUMP_OPTIONS, *PLANNING)
    if not nothing_rolled:
        module.pass_on(*WAITING)
        module.launch.flags["baseline"] = module.launch.path_of(params["baseline"])
    if not module.check_mode:
        module.pass_on("notices", "start")
    facts = [*(params["node_facts_src"] or []), module.launch.path_of_all(params["node_facts"])]
    module.launch.flags.update({"output": "json", "dry-run": module.check_mode and params["gate"], "node-facts": facts})
    report = run_with_requests(module, phase) if params["probe_requests"] else module.run(phase, kind="Report")

    moved = [gate for gate in report.get("gates", []) if gate["changed"]]
    module.result["changed"] = bool(moved)
    module.show_diff({}, {name_of(gate["object"]): {"state": gate["state"], "paused": gate["paused"]} for gate in moved})
    module.show_change(report)
    summary = f"The {phase}-flight says {outcome(report)}."
    if nothing_rolled:
        summary += " Check mode has rolled nothing, so that is of the cluster as it stands, and fails nothing."
        if report["verdict"] != "go":
            module.warn(summary)
    module.finish(summary, report, judged=not nothing_rolled)


if __name__ == "__main__":
    main()
