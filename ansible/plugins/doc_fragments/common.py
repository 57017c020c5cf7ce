# SPDX-License-Identifier: Apache-2.0
"""Documentation of the options that the modules share."""

from __future__ import annotations


class ModuleDocFragment:
    """One fragment for each table of options in module_utils/flightgate.py."""

    DOCUMENTATION = r"""
options:
  executable:
    description: The flightgate program on the host that runs the task, as a path or a name on E(PATH).
    type: path
    default: flightgate
  state_namespace:
    description: The namespace that holds flightgate's state in the cluster, if it is not V(flightgate).
    type: str
  kubeconfig:
    description:
      - The path of a kubeconfig, or its content as a dictionary. Content is never logged or written to a named file.
      - Without it, and without O(host) and credentials, the cluster is found as kubectl finds it.
    type: raw
  context:
    description: The context of the kubeconfig to use.
    type: str
  host:
    description: The URL of the API server.
    type: str
  api_key:
    description: A bearer token. It replaces the credentials of the kubeconfig.
    type: str
  ca_cert:
    description: The path of the certificate authority's certificate.
    type: path
    aliases: [ssl_ca_cert]
  client_cert:
    description: The path of a client certificate.
    type: path
    aliases: [cert_file]
  client_key:
    description: The path of the client certificate's key.
    type: path
    aliases: [key_file]
  validate_certs:
    description: Set to V(false) to accept any certificate from the API server.
    type: bool
    aliases: [verify_ssl]
  proxy:
    description: The URL of a proxy to the API server.
    type: str
  no_proxy:
    description: Hosts and domains that are reached without the proxy, separated by commas.
    type: str
  impersonate_user:
    description: The user to act as.
    type: str
  impersonate_groups:
    description: The groups to act as.
    type: list
    elements: str
requirements:
  - flightgate
notes:
  - The connection options are those of kubernetes.core. Each falls back to the variable C(K8S_AUTH_<NAME>), aliases included.
  - The action group C(group/flightgate.openshift.flightgate) sets options for all the modules at once.
"""

    JUDGING = r"""
options:
  pools:
    description: The MachineConfigPools that roll. The default is every pool.
    type: list
    elements: str
  to_version:
    description: The target version of a cluster upgrade, such as V(4.21.6).
    type: str
  allow_not_recommended:
    description: Accept the risks of a O(to_version) that is not recommended for the cluster. Otherwise they block.
    type: bool
    default: false
  config:
    description:
      - The policy, as the path of a file, as its content in a dictionary, as V(configmap/NAMESPACE/NAME), or V(none).
      - The default is the cluster's ConfigMap C(flightgate-policy), if there is one.
    type: raw
  graph_data:
    description:
      - The update service's graph data, as a folder or a tar archive on the host that runs the module.
      - It gives the declared risks of an upgrade to a cluster that has no update service.
    type: path
  skip:
    description: Checks not to run.
    type: list
    elements: str
  trial:
    description:
      - Ask the API server, by a dry run, whether it would admit the next pod of each workload that moves.
        It stores nothing, so check mode does it too.
      - It needs the role C(flightgate-trial).
    type: bool
    default: false
  trial_rate:
    description: The most dry runs of O(trial) in a second.
    type: int
  allow_plugins:
    description: The programs that a policy in a ConfigMap may start.
    type: list
    elements: path
  probe:
    description:
      - Read each node's disk, OS, mounts and registries with a short-lived pod. That changes no node, so check mode does it too.
      - It needs O(probe_image) and the role C(flightgate-probe).
    type: bool
    default: false
  probe_image:
    description: flightgate's image, where the nodes can pull it. The default is E(FLIGHTGATE_IMAGE).
    type: str
  probe_namespace:
    description: The namespace of the probe's pods, if it is not V(flightgate-probe).
    type: str
  probe_concurrency:
    description: The most pods of the probe at once.
    type: int
  probe_timeout:
    description: The longest wait for one node's pod, in seconds or as V(2m).
    type: str
  node_facts_src:
    description: Files or folders with what C(flightgate probe) printed, on the host that runs the task.
    type: list
    elements: path
  release_manifests:
    description: A folder to which C(oc adm release extract) wrote the manifests of O(to_version). The upgrade is checked against them.
    type: path
  timeout:
    description: The longest time for reading the cluster and running the checks once, in seconds or as V(5m).
    type: str
  fail_on:
    description: Which verdicts fail the task. Invalid options, an unreadable policy or a failed write always fail it.
    type: str
    default: incomplete
    choices:
      warn: Fail on a no-go, an incomplete verdict or any warning.
      incomplete: Fail on a no-go or an incomplete verdict.
      no-go: Fail on a no-go only, and not on missing evidence.
      never: Return the verdict, and never fail on it.
"""

    DUMP = r"""
options:
  from_dump:
    description: Files, folders or archives to read instead of the live cluster.
    type: list
    elements: path
  complete:
    description: A kind that is absent from O(from_dump) has no objects. Otherwise it counts as not collected.
    type: bool
    default: false
  now:
    description: The capture time from which ages are measured, as RFC 3339.
    type: str
"""

    REPORTING = r"""
options:
  only:
    description: Run only these checks.
    type: list
    elements: str
  owner:
    description: A name for this automation. It then never opens or releases a gate that a person or another owner closed.
    type: str
  reason:
    description: Why the gate is closed, opened or released. Required if that is combined with O(only) or O(skip).
    type: str
  junit:
    description: Write the report to this file as JUnit.
    type: path
  json:
    description: Write the report to this file as JSON.
    type: path
  html:
    description: Write the report to this file as one web page.
    type: path
  markdown:
    description: Write the report to this file as Markdown.
    type: path
  sarif:
    description: Write the report to this file as SARIF.
    type: path
  junit_flakes:
    description: In O(junit), record a warning as a flake of OpenShift CI.
    type: bool
    default: false
  store:
    description: Keep the report in the ConfigMap of this name, in the state namespace.
    type: str
notes:
  - Reports are the record of a run, like a log. Writing them does not count as a change, and check mode writes none.
    Their folders are made if need be.
"""
