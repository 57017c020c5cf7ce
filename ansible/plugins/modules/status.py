# SPDX-License-Identifier: Apache-2.0
from __future__ import annotations

DOCUMENTATION = r"""
module: status
short_description: Say what a rollout is doing
description:
  - Returns each pool and moving node, what holds each drain, the workloads that are down and the time left.
  - Only reads, and works on any rollout, whoever started it. It fails only if the nodes or the pools cannot be read.
version_added: 0.2.0
author: The flightgate project
extends_documentation_fragment:
  - flightgate.openshift.common
  - flightgate.openshift.common.dump
attributes:
  check_mode:
    description: Reads as in a real run.
    support: full
  diff_mode:
    description: Changes nothing, so there is no diff.
    support: none
options:
  config:
    description: The path of flightgate's policy, or its content.
    type: raw
  timeout:
    description: The longest time for reading the cluster, in seconds or as V(2m).
    type: str
"""

EXAMPLES = r"""
- name: Follow the rollout until it has ended or stalls
  flightgate.openshift.status:
  register: now
  until: now.state | default('unknown') in ['idle', 'stalled']
  retries: 480
  delay: 30

- name: Say what holds it
  ansible.builtin.fail:
    msg: "{{ now.msg }}"
  when: now.state == 'stalled'
"""

RETURN = r"""
state:
  description: V(idle), V(rolling), V(paused), V(stalled) or V(unknown).
  returned: when flightgate ran
  type: str
status:
  description: The whole status, as C(flightgate status -o json) prints it.
  returned: when flightgate ran
  type: dict
"""

from typing import Any

from ..module_utils.flightgate import COMMON_OPTIONS, DUMP_OPTIONS, FlightgateModule
from ..module_utils.wording import printable

ARGUMENT_SPEC: dict[str, dict[str, Any]] = {
    **COMMON_OPTIONS,
    **DUMP_OPTIONS,
    "config": {"type": "raw"},
    "timeout": {"type": "str"},
}


def describe(status: dict[str, Any]) -> list[str]:
    """Give the summary, the causes of a stall, the runner, and each moving node with the pod that holds it most firmly."""
    lines = [f"{status['state']}: {status['summary']}"]
    for cause in status.get("causes", []):
        lines += [f"Cause: {cause['message']}", *cause.get("fix", "").splitlines()]
    run = status.get("rollout")
    if run:
        lines.append(f"The runner is {run['runner']}: {run.get('reason') or run.get('holder')}")
    for pool in status["pools"]:
        if pool.get("message"):
            lines.append(f"Pool {pool['name']}: {pool['message']}")
        for node in pool["nodes"]:
            holds = [f"{pod['pod']['namespace']}/{pod['pod']['name']}: {pod['message']}" for pod in node.get("pods", [])[:1]]
            lines.append("; ".join(filter(None, [f"{node['name']}: {node['phase']}", node.get("message"), *holds])))
    lines += [f"Not seen: {cause}" for cause in dict.fromkeys(gap["cause"] for gap in status.get("gaps", []))]
    return lines


def main() -> None:
    module = FlightgateModule(ARGUMENT_SPEC)
    if not module.params["from_dump"]:
        module.connect()
    module.pass_on("timeout", *DUMP_OPTIONS)
    module.launch.flags["config"] = module.launch.path_of(module.params["config"])
    status = module.run("status", "--output=json", kind="Status")
    module.result.update(state=status["state"], status=status)
    message = "\n".join(map(printable, describe(status)))
    if status["state"] == "unknown":
        module.fail(message)
    module.exit_json(msg=message, **module.result)


if __name__ == "__main__":
    main()
