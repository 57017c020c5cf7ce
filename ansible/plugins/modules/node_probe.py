# SPDX-License-Identifier: Apache-2.0
from __future__ import annotations

DOCUMENTATION = r"""
module: node_probe
short_description: Read a node's CNI configuration and NFS mounts
description:
  - Runs on the node itself, as root, and changes nothing. Give what it returns to M(flightgate.openshift.check), which judges it.
  - It never talks to the cluster. It accepts the connection options only so that it can share the action group.
version_added: 0.1.0
author: The flightgate project
extends_documentation_fragment:
  - flightgate.openshift.common
attributes:
  check_mode:
    description: Runs as usual.
    support: full
  diff_mode:
    description: There is never a change to show.
    support: none
options:
  node:
    description: The node's name in the cluster. The default is its host name.
    type: str
  root:
    description: Where the node's file system is mounted, if not at V(/).
    type: path
  timeout:
    description: The longest time for the probe, in seconds or as V(10s).
    type: str
"""

EXAMPLES = r"""
- name: Probe every node
  flightgate.openshift.node_probe:
  become: true
  register: probe

- name: Judge the cluster together with what its nodes say
  flightgate.openshift.check:
    node_facts: "{{ ansible_play_hosts | map('extract', hostvars, ['probe', 'node_facts']) | list }}"
  delegate_to: localhost
  run_once: true
"""

RETURN = r"""
node_facts:
  description: The node's facts, as C(flightgate probe) prints it.
  returned: success
  type: dict
"""

from typing import Any

from ..module_utils.flightgate import COMMON_OPTIONS, FlightgateModule

ARGUMENT_SPEC: dict[str, dict[str, Any]] = {
    **COMMON_OPTIONS,
    "node": {"type": "str"},
    "root": {"type": "path"},
    "timeout": {"type": "str"},
}


def main() -> None:
    module = FlightgateModule(ARGUMENT_SPEC)
    module.pass_on("node", "root", "timeout")
    facts = module.run("probe", kind="NodeFacts")
    module.exit_json(node_facts=facts, **module.result)


if __name__ == "__main__":
    main()
