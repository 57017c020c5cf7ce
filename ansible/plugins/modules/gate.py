# SPDX-License-Identifier: Apache-2.0
from __future__ import annotations

DOCUMENTATION = r"""
module: gate
short_description: Close, open or release the gate on a rollout
description:
  - A closed gate pauses its pools, so that a change waits. Opening it runs a pre-flight first. Releasing it removes every trace.
version_added: 0.1.0
author: The flightgate project
extends_documentation_fragment:
  - flightgate.openshift.common
  - flightgate.openshift.common.judging
  - flightgate.openshift.common.reporting
attributes:
  check_mode:
    description: Runs any pre-flight and says what would change.
    support: full
  diff_mode:
    description: Shows the gates before and after.
    support: full
options:
  state:
    description: The state to leave the gate in. Without it the gates are only returned.
    type: str
    choices: [closed, open, released]
  to_image:
    description: With O(state=open), the release image of O(to_version), by digest.
    type: str
  check:
    description: With O(state=closed), run the pre-flight first, and hold only on a go. It is for a change that is applied next.
    type: bool
    default: false
  force:
    description: Open without a go, or release with a change pending. It needs a O(reason).
    type: bool
    default: false
  force_for:
    description: How long a forced opening lasts, in seconds or as V(1h).
    type: str
"""

EXAMPLES = r"""
- name: Hold the workers
  flightgate.openshift.gate:
    state: closed
    pools: [worker]
    reason: CHG-1234

- name: Apply the change, which now waits
  ansible.builtin.command: oc apply -f 50-chrony.yaml

- name: Let it roll if the pre-flight says go
  flightgate.openshift.gate:
    state: open
    pools: [worker]
"""

RETURN = r"""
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

from ..module_utils.flightgate import COMMON_OPTIONS, JUDGING_OPTIONS, REPORTING_OPTIONS, FlightgateModule

ARGUMENT_SPEC: dict[str, dict[str, Any]] = {
    **COMMON_OPTIONS,
    **JUDGING_OPTIONS,
    **REPORTING_OPTIONS,
    "state": {"type": "str", "choices": ["closed", "open", "released"]},
    "to_image": {"type": "str"},
    "check": {"type": "bool", "default": False},
    "force": {"type": "bool", "default": False},
    "force_for": {"type": "str"},
}
VERBS = {None: "status", "closed": "close", "open": "open", "released": "release"}


def main() -> None:
    module = FlightgateModule(ARGUMENT_SPEC, required_if=[("force", True, ["reason"])])
    verb = VERBS[module.params["state"]]
    module.connect()
    module.pass_on("pools")
    if verb != "status":
        module.pass_on("to_version", "owner", "reason", "force")
        module.launch.flags["dry-run"] = module.check_mode
    if module.params["check"] and verb != "close":
        module.fail("The option check needs state: closed.")
    if verb == "open" or module.params["check"]:
        module.pass_on("check")
        module.pass_on_judging()
        module.pass_on_reporting()
    if verb == "open":
        module.pass_on("to_image", "force_for")
    module.finish_gating(module.run("gate", verb, "--output=json", kind="GateResult"))


if __name__ == "__main__":
    main()
