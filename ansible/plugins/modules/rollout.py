# SPDX-License-Identifier: Apache-2.0
from __future__ import annotations

DOCUMENTATION = r"""
module: rollout
short_description: Carry out a MachineConfig change or a cluster upgrade behind the gate
description:
  - Runs the pre-flight, closes the gate, makes the change, opens the gate, follows the nodes, runs the post-flight and releases.
  - Its state is kept in the cluster, so running the task again resumes it. With nothing left to do it changes nothing.
  - A resumed rollout keeps the policy, the strictness, the checks and the window that it began with. Changing one takes a new O(reason).
  - Under C(async), keep O(deadline) below the task's limit. At its deadline flightgate closes the gate; a killed task cannot.
version_added: 0.1.0
author: The flightgate project
extends_documentation_fragment:
  - flightgate.openshift.common
  - flightgate.openshift.common.judging
  - flightgate.openshift.common.reporting
attributes:
  check_mode:
    description: Runs the pre-flight and says what would change.
    support: full
  diff_mode:
    description: Shows the gates before and after, and which objects are created or updated.
    support: full
options:
  src:
    description: Files or folders of MachineConfigs and the like to apply, on the host that runs the task.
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
  to_image:
    description: The release image of O(to_version), by digest, for a cluster with no update service.
    type: str
  hold_workers:
    description: Upgrade the control plane only, and keep the other pools held.
    type: bool
    default: false
  step:
    description: Check again between one batch of nodes and the next.
    type: bool
    default: false
  canary:
    description: Update one node first and watch it for O(soak). Then take the pools in turn, masters last.
    type: bool
    default: false
  soak:
    description: How long the node of O(canary) must stay healthy, in seconds or as V(15m).
    type: str
  window:
    description:
      - Start no node that would end later than this after the task began, in seconds or as V(4h).
      - The other nodes stay held, the verdict is V(incomplete), and RV(out_of_window) is true. Run the task again in the next window.
    type: str
  abort:
    description: Give up the rollout that is under way.
    type: bool
    default: false
  revert:
    description: Take back the finished rollout that has this ID in C(flightgate history), as a rollout of its own.
    type: str
  force:
    description: With O(abort) or O(revert), also restore an object that somebody else has edited since. It needs O(reason).
    type: bool
    default: false
  accept_lost:
    description: Go on although these nodes vanished before they had come back healthy. It needs O(reason).
    type: list
    elements: str
  deadline:
    description: The longest time for the whole rollout, in seconds or as V(4h).
    type: str
  settle:
    description: How long a blocker may take to clear by itself.
    type: str
  poll_interval:
    description: How often to poll the cluster.
    type: str
  check_interval:
    description: The time between two runs of the checks while nodes roll.
    type: str
  render_quiet:
    description: How long a rendered configuration must stay the same to count as final.
    type: str
  render_timeout:
    description: The longest wait for the change to be rendered.
    type: str
  lease:
    description: How long a run that has died keeps others out.
    type: str
"""

EXAMPLES = r"""
- name: Roll a change through the workers
  flightgate.openshift.rollout:
    pools: [worker]
    src: [50-chrony.yaml]
    junit: reports/junit_rollout.xml

- name: Upgrade the cluster
  flightgate.openshift.rollout:
    to_version: 4.21.6
    deadline: 6h
  async: 22000
  poll: 60
"""

RETURN = r"""
step:
  description: The step at which the rollout ended or stopped, such as V(preflight), V(roll) or V(done).
  returned: when the cluster was read
  type: str
out_of_window:
  description: Whether the rollout stopped because nothing more fitted in O(window).
  returned: when the cluster was read
  type: bool
objects:
  description: Each applied object, and the C(action) taken on it.
  returned: when the cluster was read
  type: list
  elements: dict
notes:
  description: What happened beside the rollout, and each pool that it has left paused, with the command that releases it.
  returned: when the cluster was read
  type: list
  elements: str
gates:
  description: Each gate as the task left it, or in check mode would leave it, with its C(object), C(state), C(paused) and C(pendingNodes).
  returned: when the cluster was read
  type: list
  elements: dict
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

from typing import Any

from ..module_utils.flightgate import CHANGE_OPTIONS, COMMON_OPTIONS, JUDGING_OPTIONS, REPORTING_OPTIONS, FlightgateModule

TIMING = ("deadline", "window", "soak", "settle", "poll_interval", "check_interval", "render_quiet", "render_timeout", "lease")
SWITCHES = ("hold_workers", "step", "canary", "abort", "force")
ARGUMENT_SPEC: dict[str, dict[str, Any]] = {
    **COMMON_OPTIONS,
    **JUDGING_OPTIONS,
    **REPORTING_OPTIONS,
    **CHANGE_OPTIONS,
    "to_image": {"type": "str"},
    "revert": {"type": "str"},
    "accept_lost": {"type": "list", "elements": "str"},
    **{name: {"type": "bool", "default": False} for name in SWITCHES},
    **{name: {"type": "str"} for name in TIMING},
}


def main() -> None:
    module = FlightgateModule(ARGUMENT_SPEC)
    module.connect()
    module.pass_on_judging()
    module.pass_on_reporting()
    module.pass_on("to_image", "revert", "accept_lost", "base", "since", "delete", "exclude", *SWITCHES, *TIMING)
    files = [*(module.params["src"] or []), module.launch.path_of_all(module.params["definitions"])]
    module.launch.flags.update({"filename": files, "dry-run": module.check_mode})
    document = module.run("rollout", "--output=json", kind="RolloutResult")
    module.result.update(step=document.get("step"), objects=document.get("objects", []), notes=document.get("notes", []))
    module.result["out_of_window"] = document.get("outOfWindow", False)
    module.finish_gating(document)


if __name__ == "__main__":
    main()
