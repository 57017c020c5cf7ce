# SPDX-License-Identifier: Apache-2.0
from __future__ import annotations

DOCUMENTATION = r"""
module: fleet_report
short_description: Sum up the reports of many clusters in one page and one JUnit file
description:
  - Lists each cluster's verdict, the time that its rollout needs and its blockers, and then the blockers that clusters share.
  - It reads the JSON that M(flightgate.openshift.check) wrote, talks to no cluster, and fails on no verdict.
version_added: 0.2.0
author: The flightgate project
attributes:
  check_mode:
    description: Returns the summary, and writes no file.
    support: full
  diff_mode:
    description: Reports are a record of the run, and do not count as a change.
    support: none
options:
  clusters:
    description:
      - For each cluster its C(name), the path of its report as C(json), and the path of its page as C(html) to link to that.
      - One with no readable report is listed as not checked, with its C(msg) as the cause.
    type: list
    elements: dict
    required: true
  html:
    description: Write the summary to this file as one web page.
    type: path
  junit:
    description: Write the summary to this file as JUnit, with one case for each cluster.
    type: path
"""

EXAMPLES = r"""
- name: Sum up two clusters
  flightgate.openshift.fleet_report:
    clusters:
      - {name: east, json: reports/east.json, html: reports/east.html}
      - {name: west, json: reports/west.json, html: reports/west.html}
    html: reports/fleet.html
"""

RETURN = r"""
verdicts:
  description: The verdict of each cluster by its name. It is V(not checked) for one that has no report.
  returned: success
  type: dict
shared:
  description: The names of the clusters that a blocker stops, by its check and reason, where there are several.
  returned: success
  type: dict
"""

import os
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import fleet

ARGUMENT_SPEC: dict[str, dict[str, Any]] = {
    "clusters": {"type": "list", "elements": "dict", "required": True},
    "html": {"type": "path"},
    "junit": {"type": "path"},
}


def write(module: AnsibleModule, path: str, text: str) -> None:
    """Replace a file atomically."""
    draft = os.path.join(module.tmpdir, "draft")
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        with open(draft, "w", encoding="utf-8") as file:
            file.write(text)
    except OSError as failure:
        module.fail_json(msg=f"cannot write {path}: {failure.strerror}")
    module.atomic_move(draft, os.path.abspath(path))


def main() -> None:
    module = AnsibleModule(ARGUMENT_SPEC, supports_check_mode=True)
    given, page, junit = (module.params[option] for option in ("clusters", "html", "junit"))
    if not given or not all(cluster.get("name") for cluster in given):
        module.fail_json(msg="The option clusters needs one cluster or more, each with its name.")
    members = fleet.members_of(given)
    if page and not module.check_mode:
        write(module, page, fleet.page(members, os.path.dirname(os.path.abspath(page))))
    if junit and not module.check_mode:
        write(module, junit, fleet.junit(members))
    module.exit_json(
        changed=False,
        msg="\n".join(fleet.lines(members)),
        verdicts={member.name: member.verdict for member in members},
        shared={title: [member.name for member in stopped] for title, stopped in fleet.shared_blockers(members).items()},
    )


if __name__ == "__main__":
    main()
