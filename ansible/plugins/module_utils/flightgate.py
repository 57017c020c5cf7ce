# SPDX-License-Identifier: Apache-2.0
"""What the modules share: their common options, running the program, and ending the task by its verdict."""

from __future__ import annotations

import json
import os
import shutil
from typing import Any, NoReturn

from ansible.module_utils.basic import AnsibleModule

from . import wording
from .connection import CONNECTION_OPTIONS, Launch, connect, is_content, secrets_in

API_VERSION = "flightgate/v1"
HOW_TO_INSTALL = (
    f"Install a flightgate that speaks {API_VERSION} on the host that runs this task (`make install` in its source, or the"
    " binary from `make dist`), and put it on PATH or name it in the option `executable`."
)

STRINGS = {"type": "list", "elements": "str"}
COMMON_OPTIONS: dict[str, dict[str, Any]] = {
    "executable": {"type": "path", "default": "flightgate"},
    "state_namespace": {"type": "str"},
    **CONNECTION_OPTIONS,
}
JUDGING_OPTIONS: dict[str, dict[str, Any]] = {
    "pools": STRINGS,
    "to_version": {"type": "str"},
    "allow_not_recommended": {"type": "bool", "default": False},
    "graph_data": {"type": "path"},
    "config": {"type": "raw"},
    "skip": STRINGS,
    "trial": {"type": "bool", "default": False},
    "trial_rate": {"type": "int"},
    "allow_plugins": {"type": "list", "elements": "path"},
    "probe": {"type": "bool", "default": False},
    "probe_image": {"type": "str"},
    "probe_namespace": {"type": "str"},
    "probe_concurrency": {"type": "int"},
    "probe_timeout": {"type": "str"},
    "node_facts_src": {"type": "list", "elements": "path"},
    "release_manifests": {"type": "path"},
    "timeout": {"type": "str"},
    "fail_on": {"type": "str", "default": "incomplete", "choices": ["warn", "incomplete", "no-go", "never"]},
}
CHANGE_OPTIONS: dict[str, dict[str, Any]] = {
    "src": {"type": "list", "elements": "path"},
    "definitions": {"type": "list", "elements": "dict"},
    "base": {"type": "list", "elements": "path"},
    "since": {"type": "str"},
    "delete": STRINGS,
    "exclude": STRINGS,
}
DUMP_OPTIONS: dict[str, dict[str, Any]] = {
    "from_dump": {"type": "list", "elements": "path"},
    "complete": {"type": "bool", "default": False},
    "now": {"type": "str"},
}
REPORT_FILES = ("junit", "json", "html", "markdown", "sarif")
REPORTING_OPTIONS: dict[str, dict[str, Any]] = {
    "only": STRINGS,
    "owner": {"type": "str"},
    "reason": {"type": "str"},
    "junit_flakes": {"type": "bool", "default": False},
    "store": {"type": "str"},
    **{name: {"type": "path"} for name in REPORT_FILES},
}

_FLAG_NAMES = {
    "pools": "pool",
    "to_version": "to",
    "from_dump": "from",
    "force_for": "for",
    "poll_interval": "poll",
    "bootstrap_nodes": "bootstrap-node",
    "allow_plugins": "allow-plugin",
    "node_facts_src": "node-facts",
    "paths": "path",
}
_DURATIONS = {
    "timeout",
    "deadline",
    "soak",
    "settle",
    "poll_interval",
    "check_interval",
    "render_quiet",
    "render_timeout",
    "force_for",
    "window",
    "probe_timeout",
    "lease",
}
_TOLERATED = {"warn": {"go"}, "incomplete": {"go"}, "no-go": {"go", "incomplete"}, "never": {"go", "incomplete", "no-go"}}


class FlightgateModule(AnsibleModule):
    """A module that runs flightgate once."""

    def __init__(self, argument_spec: dict[str, dict[str, Any]], **rules: Any) -> None:
        self._kubeconfig: object = None
        super().__init__(argument_spec=argument_spec, supports_check_mode=True, **rules)
        # The proxy may have come from the environment.
        self.no_log_values.update(secrets_in(None, self.params["proxy"]))
        self.launch = Launch()
        self.result: dict[str, Any] = {"changed": False}
        # It is not returned as rc, which would fail the task whatever fail_on says.
        self._exit_code = 0

    def _load_params(self) -> None:
        # Ansible logs the parameters, and echoes them with a validation error, before __init__ returns.
        super()._load_params()
        kubeconfig = self.params.get("kubeconfig")
        self.no_log_values.update(secrets_in(kubeconfig, self.params.get("proxy")))
        if is_content(kubeconfig):
            self._kubeconfig, self.params["kubeconfig"] = kubeconfig, "VALUE_SPECIFIED_IN_NO_LOG_PARAMETER"

    def connect(self) -> None:
        """Point the run at the cluster that the connection options name."""
        try:
            self.launch = connect(self.params, self.params["kubeconfig"] if self._kubeconfig is None else self._kubeconfig)
        except FileNotFoundError as missing:
            self.fail(str(missing))
        self.pass_on("state_namespace")

    def pass_on(self, *options: str) -> None:
        """Give each option to the program as the flag of the same meaning."""
        for option in options:
            value = self.params[option]
            if option in _DURATIONS and value and value.isdigit():
                value += "s"
            self.launch.flags[_FLAG_NAMES.get(option, option.replace("_", "-"))] = value

    def pass_on_judging(self) -> None:
        """Give the program JUDGING_OPTIONS."""
        self.pass_on("pools", "to_version", "graph_data", "skip", "trial", "trial_rate", "release_manifests", "timeout", "allow_plugins")
        self.pass_on("probe", "probe_image", "probe_namespace", "probe_concurrency", "probe_timeout", "node_facts_src")
        if self.params["to_version"]:
            self.pass_on("allow_not_recommended")
        self.launch.flags.update(config=self.launch.path_of(self.params["config"]), strict=self.params["fail_on"] == "warn")

    def pass_on_reporting(self) -> None:
        """Give the program REPORTING_OPTIONS. Check mode keeps no report."""
        self.pass_on("only", "owner", "reason")
        if self.check_mode:
            return
        self.pass_on("junit_flakes", "store", *REPORT_FILES)
        for path in filter(None, (self.params[name] for name in REPORT_FILES)):
            try:
                os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
            except OSError as failure:
                self.fail(f"cannot make the folder of {path}: {failure.strerror}")

    def pass_on_change(self) -> None:
        """Give the program CHANGE_OPTIONS, to judge."""
        files = list(filter(None, [*(self.params["src"] or []), self.launch.path_of_all(self.params["definitions"])]))
        self.pass_on("base", "since", "delete", "exclude")
        self.launch.flags.update(filename=files, diff=bool((files or self.params["delete"]) and self._diff))

    def run(self, *command: str, kind: str) -> dict[str, Any]:
        """Run a command and return the document that it prints. Fail the task if it prints none."""
        program = self._program()
        self._exit_code, out, err = self.run_command(
            [program, *command, *_as_arguments(self.launch.flags)],
            environ_update=self.launch.environment,
            pass_fds=self.launch.descriptors,
            expand_user_and_vars=False,
        )
        self.result["stderr"] = err
        document = _parse(out)
        if document.get("kind") == kind:
            return document
        if "unknown flag" in err or "unknown command" in err:
            self.fail(f"{err.strip()}\n{program} may be older than this collection. {HOW_TO_INSTALL}")
        self.fail(err.strip() or f"{program} exited with {self._exit_code} and printed no {kind}")

    def _program(self) -> str:
        name: str = self.params["executable"]
        # sudo's PATH often lacks /usr/local/bin.
        program = shutil.which(name) or shutil.which(name, path="/usr/local/bin")
        if program is None:
            self.fail(f"The program {name} was not found, or is not executable. {HOW_TO_INSTALL}")
        try:
            _, out, _ = self.run_command([program, "version", "--output=json"], expand_user_and_vars=False, handle_exceptions=False)
        except OSError as failure:
            self.fail(f"{program} does not run on this host: {failure.strerror}. {HOW_TO_INSTALL}")
        speaks = _parse(out).get("apiVersion")
        if speaks != API_VERSION:
            self.fail(f"{program} {f'speaks {speaks}' if speaks else 'is not flightgate'}. {HOW_TO_INSTALL}")
        return program

    def show_diff(self, before: dict[str, Any], after: dict[str, Any]) -> None:
        """Add what changed to the result, under --diff."""
        if self._diff and self.result["changed"]:
            self.result["diff"] = {"before": before, "after": after}

    def show_change(self, report: dict[str, Any]) -> None:
        """Add what a change would do to the result, under --diff. Ansible shows a diff only for a task that is changed."""
        if self._diff and report.get("change", {}).get("pools"):
            self.result.update(changed=True, diff={"prepared": "\n".join(wording.change_lines(report["change"]))})

    def finish(self, summary: str, report: dict[str, Any] | None, *, failed: bool = False, judged: bool = True) -> NoReturn:
        """End the task. It fails if told to, if the run itself failed, or if judged and fail_on refuses the verdict."""
        lines = [wording.printable(wording.with_caveats(summary, report or {}))]
        if report:
            self.result.update(report=report, verdict=report["verdict"])
            # In check mode a note would only say that this is a dry run.
            for warning in [*wording.warnings(report), *([] if self.check_mode else report.get("notes", []))]:
                self.warn(wording.printable(warning))
            lines += wording.obstacles(report)
            refused = judged and report["verdict"] not in _TOLERATED[self.params["fail_on"]]
            failed = failed or refused or bool(report.get("errors"))
        if failed:
            self.fail("\n".join(lines))
        self.exit_json(msg="\n".join(lines), passed=True, **self.result)
        raise AssertionError("exit_json does not return")

    def finish_gating(self, document: dict[str, Any]) -> NoReturn:
        """End the task of a command that moves gates. One that was refused for anything but its verdict always fails."""
        self.result.update(changed=document["changed"], gates=document.get("after") or [])
        before, after = (_gates_by_name(document.get(side) or []) for side in ("before", "after"))
        for change in document.get("objects", []):
            if change["action"] != "unchanged":
                after[wording.name_of(change["object"])] = change["action"]
        self.show_diff(before, after)
        report, refused = document.get("report"), self._exit_code != 0
        by_verdict = report is not None and report["verdict"] != "go"
        summary = " ".join([document["message"], *document.get("recovery", [])])
        self.finish(summary, report, failed=refused and not by_verdict, judged=refused)

    def fail(self, message: str) -> NoReturn:
        """Fail the task, and return what is known so far."""
        self.fail_json(msg=message, passed=False, **self.result)
        raise AssertionError("fail_json does not return")


def _gates_by_name(gates: list[dict[str, Any]]) -> dict[str, Any]:
    return {wording.name_of(gate["object"]): {key: value for key, value in gate.items() if key != "object"} for gate in gates}


def _as_arguments(flags: dict[str, Any]) -> list[str]:
    arguments = []
    for name, given in flags.items():
        for value in given if isinstance(given, list) else [given]:
            if value is True:
                arguments.append(f"--{name}")
            elif value is not None and value is not False and value != "":
                arguments.append(f"--{name}={value}")
    return arguments


def _parse(text: str) -> dict[str, Any]:
    try:
        document = json.loads(text)
    except ValueError:
        return {}
    return document if isinstance(document, dict) else {}
