# SPDX-License-Identifier: Apache-2.0
from __future__ import annotations

DOCUMENTATION = r"""
module: remediate
short_description: Fix what blocks a rollout, or undo the temporary changes
description:
  - Applies the fixes that are allowed, records them in a journal in the cluster, and runs the pre-flight again.
  - By default it only removes stale volume taints and deletes rejected pods. C(flightgate remediate --help) lists the other actions.
version_added: 0.1.0
author: The flightgate project
extends_documentation_fragment:
  - flightgate.openshift.common
  - flightgate.openshift.common.judging
attributes:
  check_mode:
    description: Returns the plan. If the plan has changes, the cluster's present verdict does not fail the task.
    support: full
  diff_mode:
    description: Shows each changed field before and after.
    support: full
options:
  allow:
    description: Actions to allow in addition to the default ones, such as V(relax-budget) or V(approve-csr).
    type: list
    elements: str
  only:
    description: Narrow the plan to these actions, checks or finding IDs.
    type: list
    elements: str
  bootstrap_nodes:
    description: Nodes that are expected to join, whose first certificate request may be approved.
    type: list
    elements: str
  max_changes:
    description: The most changes that one run may make.
    type: int
  settle:
    description: How long to wait for the changes to take effect, in seconds or as V(2m).
    type: str
  phase:
    description: Whose findings to fix.
    type: str
    choices: [pre, post]
    default: pre
  baseline:
    description: For O(phase=post), the pre-flight's report, as the path of its JSON or as a registered RV(report).
    type: raw
  forget:
    description: With O(undo), drop the changes from the journal and leave them in place.
    type: bool
    default: false
  undo:
    description: Reverse the changes in the journal instead. Without O(only) that puts removed taints and cordons back too.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Apply the default fixes, and relax PodDisruptionBudgets
  flightgate.openshift.remediate:
    pools: [worker]
    allow: [relax-budget]

- name: Restore the PodDisruptionBudgets
  flightgate.openshift.remediate:
    undo: true
    only: [relax-budget]
"""

RETURN = r"""
changes:
  description: Each change with its C(action), C(object), C(before), C(after) and C(status).
  returned: when the cluster was read
  type: list
  elements: dict
withheld:
  description: Fixes that were not made, each with its C(reason) and what it C(needs).
  returned: when the cluster was read
  type: list
  elements: dict
prediction:
  description: The C(verdict) that the plan should lead to, and the findings C(remaining).
  returned: unless undoing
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

from typing import Any

from ..module_utils.flightgate import COMMON_OPTIONS, JUDGING_OPTIONS, STRINGS, FlightgateModule
from ..module_utils.wording import name_of

ARGUMENT_SPEC: dict[str, dict[str, Any]] = {
    **COMMON_OPTIONS,
    **JUDGING_OPTIONS,
    "allow": STRINGS,
    "only": STRINGS,
    "bootstrap_nodes": STRINGS,
    "max_changes": {"type": "int"},
    "settle": {"type": "str"},
    "phase": {"type": "str", "choices": ["pre", "post"], "default": "pre"},
    "baseline": {"type": "raw"},
    "forget": {"type": "bool", "default": False},
    "undo": {"type": "bool", "default": False},
}


def main() -> None:
    module = FlightgateModule(ARGUMENT_SPEC)
    module.connect()
    module.pass_on("only", "undo", "forget")
    if not module.params["undo"]:
        module.pass_on_judging()
        module.pass_on("allow", "bootstrap_nodes", "max_changes", "settle", "phase")
        module.launch.flags["baseline"] = module.launch.path_of(module.params["baseline"])
    module.launch.flags["apply"] = not module.check_mode
    document = module.run("remediate", "--output=json", kind="Remediation")

    made = [change for change in document["changes"] if change["status"] == ("planned" if module.check_mode else "done")]
    module.result.update(changed=document["changed"] or bool(made), changes=document["changes"], withheld=document.get("withheld", []))
    if "prediction" in document:
        module.result["prediction"] = document["prediction"]
    before, after = ({f"{name_of(change['object'])}: {change['action']}": change[side] for change in made} for side in ("before", "after"))
    module.show_diff(before, after)

    failures = [f"{change['summary']}: {change['reason']}." for change in document["changes"] if change["status"] == "failed"]
    failures += document.get("errors", [])
    summary = " ".join([f"Changes {'planned' if module.check_mode else 'made'}: {len(made)}.", *failures])
    module.finish(summary, document.get("report"), failed=bool(failures), judged=not (module.check_mode and made))


if __name__ == "__main__":
    main()
