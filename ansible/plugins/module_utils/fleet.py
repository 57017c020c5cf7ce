# SPDX-License-Identifier: Apache-2.0
"""Sums up the reports of many clusters, as lines, as a page and as JUnit. It judges nothing."""

from __future__ import annotations

import html
import json
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote
from xml.etree import ElementTree

from . import wording

NOT_CHECKED = "not checked"
_MOST_PRESSING_FIRST = ("no-go", NOT_CHECKED, "incomplete", "go")
_STYLE = """
:root { color-scheme: light dark; --line: light-dark(#d5d9e0, #363c49); }
body { max-width: 72rem; margin: 0 auto; padding: 1rem; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { font-size: 1.5rem; }
h2 { margin-top: 2rem; font-size: 1.2rem; }
h3 { margin-bottom: .3rem; font-size: 1rem; }
table { width: 100%; border-collapse: collapse; }
table, thead, tbody, tr { border: 0; }
th, td { padding: .3rem .8rem .3rem 0; border: solid var(--line); border-width: 0 0 1px; vertical-align: baseline; }
pre { margin: 0; padding: .5rem .7rem; background: light-dark(#f0f2f5, #0c0f14); overflow-wrap: anywhere; }
mark, b { background: none; color: light-dark(#7137b5, #c6a0f6); font-weight: bold; text-transform: uppercase; white-space: nowrap; }
.no-go { color: light-dark(#b8202b, #ff8585); }
.go { color: light-dark(#176f37, #6bd18d); }
@media (max-width: 40rem) {
  thead { display: none; }
  tr { display: flex; flex-wrap: wrap; gap: 0 .9rem; padding: .4rem 0; border-bottom: 1px solid var(--line); }
  th, td { min-width: 0; padding: 0; border: 0; }
}
"""


@dataclass
class Member:
    """What the summary keeps of one cluster's report."""

    name: str
    verdict: str = NOT_CHECKED
    caveats: list[str] = field(default_factory=list)
    version: str = ""
    target: str = ""
    captured_at: str = ""
    window: str = ""
    # The objects that block, by check and reason.
    blockers: dict[str, list[str]] = field(default_factory=dict)
    obstacles: list[str] = field(default_factory=list)
    page: str = ""


def members_of(clusters: list[dict[str, Any]]) -> list[Member]:
    """Read each cluster's report. Those that need attention come first."""
    return sorted(map(_read, clusters), key=lambda member: (_MOST_PRESSING_FIRST.index(member.verdict), member.name))


def _read(cluster: dict[str, Any]) -> Member:
    name = wording.printable(str(cluster["name"]))
    try:
        with open(os.path.expanduser(cluster.get("json") or ""), encoding="utf-8") as file:
            report = json.load(file)
        if report["kind"] != "Report" or report["verdict"] not in _MOST_PRESSING_FIRST:
            raise ValueError("it is not a report of flightgate's")
        blockers: dict[str, list[str]] = {}
        for check, finding in wording.stopping(report):
            blockers.setdefault(f"{check}/{finding['reason']}", []).append(wording.name_of(finding["object"]))
        return Member(
            name=name,
            verdict=report["verdict"],
            caveats=report.get("caveats", []),
            version=report["cluster"].get("version", ""),
            target=report.get("to", ""),
            captured_at=report["capturedAt"][:16].replace("T", " ") + " UTC",
            window=_window_of(report),
            blockers=blockers,
            obstacles=wording.obstacles(report),
            page=os.path.expanduser(cluster.get("html") or ""),
        )
    except (OSError, ValueError, KeyError, TypeError) as failure:
        cause = str(cluster.get("msg") or f"its report cannot be read: {failure}")
        return Member(name, obstacles=[wording.printable(line) for line in cause.splitlines()])


def _window_of(report: dict[str, Any]) -> str:
    """Return "about 2 h 5 min of 4 h"."""
    plan = report.get("plan") or {}
    if not plan.get("estimatedSeconds"):
        return ""
    text = f"{'at least' if plan.get('incomplete') else 'about'} {_span(plan['estimatedSeconds'])}"
    if report.get("windowSeconds"):
        text += f" of {_span(report['windowSeconds'])}"
    stalls = any(node.get("stall") == "block" for pool in plan["pools"] or [] for node in pool["nodes"] or [])
    return text + (", once no drain stalls" if stalls else "")


def _span(seconds: int) -> str:
    hours, minutes = divmod(max((seconds + 30) // 60, 1), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)


def shared_blockers(members: list[Member]) -> dict[str, list[Member]]:
    """Return the clusters of each blocker that stops several, the widest first."""
    stopped: dict[str, list[Member]] = {}
    for member in members:
        for title in member.blockers:
            stopped.setdefault(title, []).append(member)
    return {title: some for title, some in sorted(stopped.items(), key=lambda pair: -len(pair[1])) if len(some) > 1}


def _common_objects(title: str, members: list[Member]) -> str:
    """Name the objects that block under one name in several clusters, since one fix in Git may serve them all."""
    counts = Counter(name for member in members for name in dict.fromkeys(member.blockers[title]))
    common = [f"{name} ({count} clusters)" for name, count in counts.most_common() if count > 1]
    more = len(common) - wording.MOST_SHOWN
    return ", ".join(common[: wording.MOST_SHOWN]) + (f" and {more} more" if more > 0 else "")


def _headline(members: list[Member]) -> str:
    ready = sum(member.verdict == "go" for member in members)
    targets = sorted({member.target for member in members} - {""})
    text = f"{ready} of {len(members)} cluster{'s' * (len(members) != 1)} {'is' if ready == 1 else 'are'} ready"
    return text + (f" for {' or '.join(targets)}" if targets else "")


def _outcome(member: Member) -> str:
    return "; ".join(filter(None, [", ".join([member.verdict, *member.caveats]), member.window, ", ".join(member.blockers)]))


def lines(members: list[Member]) -> list[str]:
    """Return the headline, a line for each cluster, and one for each shared blocker."""
    shared = [f"{title} blocks {', '.join(member.name for member in some)}" for title, some in shared_blockers(members).items()]
    return [wording.printable(line) for line in (_headline(members), *(f"{m.name}: {_outcome(m)}" for m in members), *shared)]


def junit(members: list[Member]) -> str:
    """Return one case for each cluster. A no-go is a failure, and whatever else is not a go an error."""
    verdicts = Counter(member.verdict for member in members)
    counts = {"tests": len(members), "failures": verdicts["no-go"], "errors": verdicts["incomplete"] + verdicts[NOT_CHECKED]}
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", {key: str(count) for key, count in counts.items()}, name="flightgate.fleet")
    for member in members:
        case = ElementTree.SubElement(suite, "testcase", classname="flightgate.fleet", name=member.name)
        outcome = wording.printable(_outcome(member))
        if member.verdict != "go":
            fault = ElementTree.SubElement(case, "failure" if member.verdict == "no-go" else "error", message=outcome)
            fault.text = "\n".join(member.obstacles)
        ElementTree.SubElement(case, "system-out").text = outcome
    ElementTree.SubElement(suite, "system-out").text = "\n".join(lines(members))
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, encoding="unicode") + "\n"


def page(members: list[Member], folder: str) -> str:
    """Return one page that loads nothing, and reads without its style sheet too. It links to the clusters' pages from folder."""

    def link(member: Member) -> str:
        if not member.page:
            return _text(member.name)
        return f'<a href="./{quote(os.path.relpath(member.page, folder))}">{_text(member.name)}</a>'

    def row(member: Member) -> list[str]:
        blockers = (title + (f" ({len(objects)})" if len(objects) > 1 else "") for title, objects in member.blockers.items())
        verdict = ", ".join([_badge(member), *map(_text, member.caveats)])
        release = " to ".join(filter(None, (member.version, member.target)))
        return [link(member), verdict, _text(release), _text(member.window), "<br>".join(map(_text, blockers))]

    body = [f"<h1>{_text(_headline(members))}</h1>", _table(["Cluster", "Verdict", "Release", "Window", "Blockers"], map(row, members))]
    shared = [
        [_text(title), ", ".join(map(link, some)), _text(_common_objects(title, some))] for title, some in shared_blockers(members).items()
    ]
    if shared:
        body += ["<h2>Blockers that clusters share</h2>", _table(["Blocker", "Clusters", "Objects in common"], shared)]
    held = [member for member in members if member.obstacles]
    if held:
        body.append("<h2>What stands in the way</h2>")
    for member in held:
        body += [f"<h3>{link(member)} {_badge(member)}</h3>", "<pre wrap>" + "\n".join(map(_text, member.obstacles)) + "</pre>"]
    times = sorted({member.captured_at for member in members} - {""})
    if times:
        body.append(f"<p>The oldest of these reports is of {_text(times[0])}.</p>")
    head = [
        '<meta charset="utf-8">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; style-src 'unsafe-inline'">""",
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(_headline(members))} · flightgate</title>",
        f"<style>{_STYLE}</style>",
    ]
    return "\n".join(["<!DOCTYPE html>", '<html lang="en">', "<head>", *head, "</head>", "<body>", *body, "</body>", "</html>", ""])


def _text(text: str) -> str:
    return html.escape(wording.printable(text))


def _badge(member: Member) -> str:
    tag = "b" if member.verdict == "go" else "mark"
    return f'<{tag} class="{member.verdict.replace(" ", "-")}">{member.verdict}</{tag}>'


def _table(heads: list[str], rows: Iterable[list[str]]) -> str:
    head = "".join(f"<th>{name}</th>" for name in heads)
    body = "".join(f'<tr><th scope="row">{first}</th>' + "".join(f"<td>{cell}</td>" for cell in rest) + "</tr>\n" for first, *rest in rows)
    table = '<table border="1" rules="rows" frame="void" cellpadding="4">'
    return f'{table}\n<thead align="left"><tr>{head}</tr></thead>\n<tbody align="left">\n{body}</tbody>\n</table>'
