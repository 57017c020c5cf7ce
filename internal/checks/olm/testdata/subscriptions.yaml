# run: pre --to 4.22.1
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: Subscription
metadata: {namespace: a, name: manual} # want: warn ApprovalPending "approval of manual.v2"
spec: {name: manual, source: default, sourceNamespace: market}
status:
  currentCSV: manual.v2
  installedCSV: manual.v1
  installPlanRef: {name: install-1}
  conditions: [{type: InstallPlanPending, status: "True", reason: RequiresApproval}]
---
kind: Subscription
metadata: {namespace: a, name: same-plan}
spec: {name: same-plan, source: templated, sourceNamespace: market}
status:
  currentCSV: same.v1
  installedCSV: same.v1
  catalogHealth: [{catalogSourceRef: {namespace: market, name: templated}, healthy: true}]
  conditions:
  - {type: InstallPlanPending, status: "True", reason: RequiresApproval}
  - {type: CatalogSourcesUnhealthy, status: "True", reason: UnhealthyCatalogSourceFound}
---
kind: Subscription
metadata: {namespace: b, name: bystander}
spec: {name: bystander, source: mirror, sourceNamespace: market}
status:
  conditions: [{type: ResolutionFailed, status: "True", message: no operators found in channel old of package db in the catalog referenced by subscription lost}]
---
kind: Subscription
metadata: {namespace: b, name: lost} # want: warn SubscriptionUnresolved "channel old"
spec: {name: db, channel: old, source: mirror, sourceNamespace: market}
status:
  conditions: [{type: ResolutionFailed, status: "True", message: no operators found in channel old of package db in the catalog referenced by subscription lost}]
---
kind: Subscription
metadata: {namespace: c, name: orphan} # want: warn CatalogUnhealthy "of c/orphan" on CatalogSource market/gone
spec: {name: orphan, source: gone, sourceNamespace: market}
status:
  conditions: [{type: CatalogSourcesUnhealthy, status: "True", message: targeted catalogsource market/gone missing}]
---
kind: CatalogSource
# want: warn CatalogBehind "b/bystander and b/lost, is pinned to"
# want: warn CatalogUnhealthy "TRANSIENT_FAILURE"
metadata: {namespace: market, name: mirror}
spec: {image: "example.com/index:v4.21"}
status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}
---
kind: CatalogSource
metadata: {namespace: market, name: default, annotations: {operatorframework.io/managed-by: marketplace-operator}}
spec: {image: "example.com/index:v4.21"}
---
kind: CatalogSource
metadata: {namespace: market, name: templated, annotations: {olm.catalogImageTemplate: "example.com/index:v{kube_minor_version}"}}
spec: {image: "example.com/index:v4.21"}
---
kind: CatalogSource
metadata: {namespace: market, name: unused}
spec: {image: "example.com/index:v4.12"}
