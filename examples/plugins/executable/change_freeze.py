#!/usr/bin/env python3
"""A flightgate check: no rollout during a change freeze, or just before one.

Each key of the ConfigMap names a freeze, and its value is START/END.
"""

import json
import sys
from datetime import datetime, timedelta
from typing import Any


def parse_time(text: str) -> datetime:
    return datetime.strptime(text.strip()[:19], "%Y-%m-%dT%H:%M:%S")


def judge(request: dict[str, Any]) -> dict[str, Any]:
    if request["scope"]["phase"] != "pre":
        return {"skip": "a freeze matters only before a rollout"}
    if not request["objects"]["calendars"]:
        return {"unknown": "the cluster has no calendar of freezes"}

    calendar = request["objects"]["calendars"][0]
    now = parse_time(request["now"])
    margin = timedelta(hours=float(request["parameters"].get("marginHours", "0")))
    findings = []
    for name, span in sorted(calendar.get("data", {}).items()):
        start, end = (parse_time(part) for part in span.split("/"))
        if start - margin <= now < end:
            findings.append(
                {
                    "reason": "Frozen" if start <= now else "FreezeNear",
                    "object": {
                        "kind": "ConfigMap",
                        "namespace": calendar["metadata"]["namespace"],
                        "name": calendar["metadata"]["name"],
                    },
                    "identity": name,
                    "message": f"the freeze {name} lasts from {start} to {end} UTC",
                    "fix": "# Wait for its end, or have it lifted.",
                }
            )
    return {"findings": findings}


if __name__ == "__main__":
    json.dump({"apiVersion": "flightgate/v1", **judge(json.load(sys.stdin))}, sys.stdout)
