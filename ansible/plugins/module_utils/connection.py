# SPDX-License-Identifier: Apache-2.0
"""kubernetes.core's connection options, handed to flightgate so that no secret is in its arguments or in a named file."""

from __future__ import annotations

import json
import os
import tempfile
from typing import Any
from urllib.parse import urlsplit

from ansible.module_utils.basic import env_fallback

_OPTIONS: dict[str, dict[str, Any]] = {
    "kubeconfig": {"type": "raw"},
    "context": {"type": "str"},
    "host": {"type": "str"},
    "api_key": {"type": "str", "no_log": True},
    "ca_cert": {"type": "path", "aliases": ["ssl_ca_cert"]},
    "client_cert": {"type": "path", "aliases": ["cert_file"]},
    "client_key": {"type": "path", "aliases": ["key_file"], "no_log": False},
    "validate_certs": {"type": "bool", "aliases": ["verify_ssl"]},
    "proxy": {"type": "str"},
    "no_proxy": {"type": "str"},
    "impersonate_user": {"type": "str"},
    "impersonate_groups": {"type": "list", "elements": "str"},
}

CONNECTION_OPTIONS = {
    name: {**option, "fallback": (env_fallback, [f"K8S_AUTH_{n.upper()}" for n in (name, *option.get("aliases", []))])}
    for name, option in _OPTIONS.items()
}

_USER = "flightgate-ansible"
_SECRET_FIELDS = {"token", "password", "client-key-data", "id-token", "refresh-token", "access-token", "client-secret"}
_PATH_FIELDS = {"certificate-authority", "client-certificate", "client-key", "tokenFile"}


class Launch:
    """What one run of flightgate inherits: flags, environment, and open files that have no name."""

    def __init__(self) -> None:
        self.flags: dict[str, Any] = {}
        self.environment: dict[str, str] = {}
        self.descriptors: list[int] = []

    def share(self, text: str) -> str:
        """Return a path at which flightgate can read text. Nothing is left behind, even after SIGKILL."""
        if hasattr(os, "memfd_create"):
            descriptor = os.memfd_create("flightgate")
        else:
            with tempfile.TemporaryFile() as unnamed:
                descriptor = os.dup(unnamed.fileno())
        with open(descriptor, "w", encoding="utf-8", closefd=False) as file:
            file.write(text)
            file.seek(0)
        self.descriptors.append(descriptor)
        return f"/dev/fd/{descriptor}"

    def path_of(self, value: object) -> str | None:
        """Return the path of an option that takes a path or the document itself."""
        if not value:
            return None
        if isinstance(value, str):
            return self.share(value) if is_content(value) else os.path.expanduser(value)
        return self.share(json.dumps(value))

    def path_of_all(self, documents: list[dict[str, Any]] | None) -> str | None:
        """Return the path of a stream of JSON documents."""
        return self.share("".join(json.dumps(document) + "\n" for document in documents)) if documents else None


def is_content(value: object) -> bool:
    """Tell a document from a path."""
    if isinstance(value, str):
        return "\n" in value or value.lstrip().startswith("{")
    return value is not None


def secrets_in(kubeconfig: object, proxy: object) -> set[str]:
    """Return the values to mask. Masking rewrites the whole result, so ordinary words must not be among them."""
    secrets = {urlsplit(proxy).password or ""} if isinstance(proxy, str) else set()
    pending = [kubeconfig]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            secrets.update(str(value[field] or "") for field in _SECRET_FIELDS.intersection(value))
            pending.extend(value.values())
        elif isinstance(value, list):
            pending.extend(value)
    return secrets - {""}


def connect(params: dict[str, Any], kubeconfig: object) -> Launch:
    """Choose the cluster as kubernetes.core does. Raise FileNotFoundError for a kubeconfig that is not there."""
    launch = Launch()
    insecure = params["validate_certs"] is False
    launch.flags = {
        "context": params["context"],
        "server": params["host"],
        "certificate-authority": None if insecure else params["ca_cert"],
        "insecure-skip-tls-verify": insecure,
        "as": params["impersonate_user"],
        "as-group": params["impersonate_groups"],
    }
    for name, option in (("HTTPS_PROXY", "proxy"), ("NO_PROXY", "no_proxy")):
        if params[option]:
            launch.environment[name] = params[option]

    files = _kubeconfig_files(launch, kubeconfig)
    credentials = {"token": params["api_key"], "client-certificate": params["client_cert"], "client-key": params["client_key"]}
    credentials = {field: value for field, value in credentials.items() if value}
    if credentials:
        if not files and (params["context"] or not params["host"]):
            files = [os.environ.get("KUBECONFIG") or os.path.expanduser("~/.kube/config")]
        # KUBECONFIG merges its files, so this user stands in for the one that the context names.
        files.append(launch.share(_as_json({"apiVersion": "v1", "kind": "Config", "users": [{"name": _USER, "user": credentials}]})))
        launch.flags["user"] = _USER
    if files:
        launch.environment["KUBECONFIG"] = os.pathsep.join(files)
    return launch


def _kubeconfig_files(launch: Launch, kubeconfig: object) -> list[str]:
    if is_content(kubeconfig):
        return [launch.share(kubeconfig if isinstance(kubeconfig, str) else _as_json(kubeconfig))]
    files = [os.path.expanduser(path) for path in str(kubeconfig or "").split(os.pathsep) if path]
    for path in files:
        # KUBECONFIG passes over a missing file, and might then find another cluster.
        if not os.path.exists(path):
            raise FileNotFoundError(f"kubeconfig {path} does not exist on the host that runs this task")
    return files


def _as_json(kubeconfig: object) -> str:
    def anchored(mapping: dict[str, Any]) -> dict[str, Any]:
        # A relative path would be looked for in /dev/fd.
        return {key: os.path.abspath(value) if key in _PATH_FIELDS and value else value for key, value in mapping.items()}

    return json.dumps(json.loads(json.dumps(kubeconfig), object_hook=anchored))
