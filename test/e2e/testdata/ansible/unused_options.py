"""Prints each option of the collection's modules that makes no difference to the command line of flightgate."""

from __future__ import annotations

import contextlib
import importlib
import io
import sys
from typing import Any
from unittest import mock

from ansible.module_utils.testing import patch_module_args

sys.path.insert(0, "collections")
PLUGINS = "ansible_collections.flightgate.openshift.plugins"
SHARED = importlib.import_module(f"{PLUGINS}.module_utils.flightgate")
SAMPLES = {"bool": True, "int": 7, "str": "7", "path": "seven", "raw": "seven", "dict": {"seven": 7}}
# An option must make a difference beside one of these.
SETTINGS: dict[str, list[dict[str, Any]]] = {
    "check": [{}, {"phase": "post"}, {"to_version": "4.21.6", "notices": "notices"}],
    "gate": [{"state": "open", "to_version": "4.21.6", "reason": "why"}, {"state": "closed"}],
    "rollout": [{"to_version": "4.21.6"}],
    "remediate": [{"to_version": "4.21.6"}],
    "status": [{}],
    "node_probe": [{}],
}


def command_line(module: Any, options: dict[str, Any]) -> list[str] | None:
    """Return None if the module refuses the options."""
    with contextlib.ExitStack() as stack:
        stack.enter_context(patch_module_args({**options, "_ansible_no_log": True, "_ansible_remote_tmp": "."}))
        stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        stack.enter_context(contextlib.suppress(SystemExit))
        stack.enter_context(mock.patch.object(SHARED.FlightgateModule, "_program", return_value="flightgate"))
        stack.enter_context(mock.patch.object(SHARED.Launch, "share", return_value="shared"))
        run = stack.enter_context(mock.patch.object(SHARED.FlightgateModule, "run_command", side_effect=SystemExit))
        module.main()
    return list(run.call_args.args[0]) if run.called else None


def sample(spec: dict[str, Any]) -> Any:
    if "choices" in spec:
        return next(choice for choice in spec["choices"] if choice != spec.get("default"))
    return [SAMPLES[spec["elements"]]] if spec["type"] == "list" else SAMPLES[spec["type"]]


for name, settings in SETTINGS.items():
    module = importlib.import_module(f"{PLUGINS}.modules.{name}")
    for option, spec in module.ARGUMENT_SPEC.items():
        if option not in SHARED.COMMON_OPTIONS and all(
            command_line(module, {**setting, option: sample(spec)}) in (None, command_line(module, setting)) for setting in settings
        ):
            print(name, option)
