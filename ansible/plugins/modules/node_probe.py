# SPDX-License-Identifier: Apache-2.0
from __future__ import annotations

DOCUMENTATION = r"""
module: node_probe
short_description: Read a node's disk, OS, mounts and registries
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
  request:
    description:
      - This node's entry in the C(probe_requests) of M(flightgate.openshift.check). The facts then answer for that change or release.
      - It does not go with O(images) or O(release).
    type: str
  images:
    description: Ask the node's registries for the OS image and the boot images of its current config.
    type: bool
    default: false
  release:
    description: Ask the node's registries for this release image, and for every image that it lists.
    type: str
  paths:
    description: Also look up these paths, for a change or a rule that needs them.
    type: list
    elements: str
  etcd_backups:
    description: The directory of etcd's backups, as in the policy.
    type: str
  timeout:
    description: The longest time for the probe, in seconds or as V(10s).
    type: str
"""

EXAMPLES = r"""
- name: Learn what the upgrade asks of each node
  flightgate.openshift.check:
    to_version: 4.21.6
    probe_requests: true
    fail_on: never
  delegate_to: localhost
  run_once: true
  register: asked

- name: Probe every node
  flightgate.openshift.node_probe:
    request: "{{ asked.probe_requests[inventory_hostname] }}"
  become: true
  register: probe

- name: Judge the cluster together with what its nodes say
  flightgate.openshift.check:
    to_version: 4.21.6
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

from ..module_utils.flightgate import COMMON_OPTIONS, STRINGS, FlightgateModule

ARGUMENT_SPEC: dict[str, dict[str, Any]] = {
    **COMMON_OPTIONS,
    "node": {"type": "str"},
    "root": {"type": "path"},
    "request": {"type": "str"},
    "images": {"type": "bool", "default": False},
    "release": {"type": "str"},
    "paths": STRINGS,
    "etcd_backups": {"type": "str"},
    "timeout": {"type": "str"},
}


def main() -> None:
    module = FlightgateModule(ARGUMENT_SPEC)
    module.pass_on("node", "root", "images", "release", "paths", "etcd_backups", "timeout")
    if module.params["request"]:
        module.launch.flags["request"] = module.launch.share(module.params["request"])
    facts = module.run("probe", kind="NodeFacts")
    module.exit_json(node_facts=facts, **module.result)


if __name__ == "__main__":
    main()
