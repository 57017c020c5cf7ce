# SPDX-License-Identifier: Apache-2.0
"""Turns flightgate's JSON into a task's msg and warnings."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

MOST_SHOWN = 10
_SIGNS = {"added": "+", "changed": "~", "removed": "-"}
_SORTS = {"files": "file ", "units": "unit ", "kernelArguments": "kernel argument ", "extensions": "extension ", "keys": "", "others": ""}


def name_of(ref: dict[str, str]) -> str:
    """Return "Pod shop/web-1"."""
    return ref["kind"] + " " + "/".join(filter(None, (ref.get("namespace"), ref["name"])))


def outcome(report: dict[str, Any]) -> str:
    """Return the verdict with its caveats: "go, 1 blocker waived"."""
    return ", ".join([report["verdict"], *report.get("caveats", [])])


def with_caveats(summary: str, report: dict[str, Any]) -> str:
    """Add the verdict's caveats to a summary that lacks them."""
    if all(caveat in summary for caveat in report.get("caveats", [])):
        return summary
    return f"{summary.rstrip('.')}. The verdict is {outcome(report)}."


def stopping(report: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """Return each finding that makes a no-go, with its check. Root causes come first."""
    severities = {"block", "warn"} if report.get("strict") else {"block"}
    findings = [(check, finding) for check, finding in _findings(report) if finding["severity"] in severities]
    return sorted(findings, key=lambda pair: (pair[1]["severity"] != "block", "causedBy" in pair[1]))


def obstacles(report: dict[str, Any]) -> list[str]:
    """Return lines that say what stands in the way of a go, with its fix."""
    by_fix: dict[tuple[str, str, str], list[dict[str, Any]]] = {}
    for check, finding in stopping(report):
        by_fix.setdefault((check, finding["reason"], finding.get("fix", "")), []).append(finding)

    lines = list(report.get("errors", []))
    for (check, _, fix), alike in list(by_fix.items())[:MOST_SHOWN]:
        lines += [_describe(check, alike), *_indented(fix)]
    if len(by_fix) > MOST_SHOWN:
        lines.append(f"{len(by_fix) - MOST_SHOWN} more are in the report.")

    by_cause: dict[str, list[dict[str, str]]] = {}
    for result in report["checks"]:
        for gap in result.get("gaps", []):
            by_cause.setdefault(gap["cause"], []).append({**gap, "check": result["id"]})
    collect = report.get("collect", "")
    for cause, gaps in list(by_cause.items())[:MOST_SHOWN]:
        lines.append(f"{', '.join(_distinct(gaps, 'check'))} could not tell: {cause}")
        lines += _indented("\n".join(fix for fix in _distinct(gaps, "remedy") if fix != collect))
    if len(by_cause) > MOST_SHOWN:
        lines.append(f"{len(by_cause) - MOST_SHOWN} more gaps in the evidence are in the report.")
    lines += _indented(collect)
    return [printable(line) for line in lines]


def warnings(report: dict[str, Any]) -> list[str]:
    """Return one line for each reason that warns, and for what a go leaves out: Ansible shows no msg of a task that passed."""
    by_reason: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for check, finding in _findings(report):
        if finding["severity"] == "warn":
            by_reason.setdefault((check, finding["reason"]), []).append(finding)
    lines = [_describe(check, alike) for (check, _), alike in by_reason.items()]
    if report["verdict"] == "go" and report.get("caveats"):
        lines.append(f"The verdict is {outcome(report)}.")
    left_out: dict[str, list[str]] = {}
    for skipped in report.get("change", {}).get("skipped", []):
        left_out.setdefault(skipped["reason"], []).append(skipped["name"])
    for reason, names in left_out.items():
        subject = f"{names[0]} was" if len(names) == 1 else f"{names[0]} and {len(names) - 1} more were"
        lines.append(f"{subject} left out: {reason}")
    return lines + [f"{result['id']} was not checked: {result['skipped']}" for result in report["checks"] if result.get("unread")]


def change_lines(change: dict[str, Any]) -> list[str]:
    """Return what would differ in each pool, with the text of the difference where the report has it."""
    lines = []
    for pool in change["pools"]:
        cost = " and ".join(step if pool[step] else f"no {step}" for step in ("drain", "reboot"))
        lines.append(f"Pool {pool['name']}: {pool['nodes']} node{'' if pool['nodes'] == 1 else 's'}, {cost}")
        for field, sort in _SORTS.items():
            for entry in pool.get(field) or []:
                withheld = f" (not shown: {entry['withheld']})" if "withheld" in entry else ""
                lines += [f"{_SIGNS[entry['action']]} {sort}{entry['name']}{withheld}", *entry.get("diff", "").splitlines()]
    return [printable(line) for line in lines]


def printable(line: str) -> str:
    """Keep cluster text from acting on the terminal that shows it."""
    return "".join(character if character.isprintable() else " " for character in line)


def _findings(report: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for result in report["checks"]:
        for finding in result["findings"] or []:
            yield result["id"], finding


def _describe(check: str, alike: list[dict[str, Any]]) -> str:
    first = alike[0]
    more = f" and {len(alike) - 1} more" if len(alike) > 1 else ""
    return f"{check}/{first['reason']}: {name_of(first['object'])}{more}: {first['message']}"


def _indented(text: str) -> list[str]:
    return ["    " + line for line in text.split("\n") if line]


def _distinct(gaps: list[dict[str, str]], field: str) -> list[str]:
    return list(dict.fromkeys(gap[field] for gap in gaps if field in gap))
