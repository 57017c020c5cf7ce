# run: pre --to 4.21.6
kind: ClusterVersion
# want: block NoUpdatePath "does not list 4.21.1 .* the next that it lists is 4.21.3"
# want: info GraphUnreachable
metadata: {name: version}
status:
  desired: {version: 4.21.1}
  conditions: [{type: RetrievedUpdates, status: "False", reason: NoChannel}]
---
kind: CustomResourceDefinition
metadata: {name: widgets.example.com} # want: block StoredVersionDropped "(?s)drops v1beta1.*again as v1,"
spec: {versions: [{name: v1beta1}, {name: v1, storage: true}]}
status: {storedVersions: [v1beta1, v1]}
---
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com} # want: block StoredVersionDropped "cannot be migrated here"
spec: {versions: [{name: v1alpha1, storage: true}]}
status: {storedVersions: [v1alpha1]}
---
kind: CustomResourceDefinition
metadata: {name: others.example.com}
status: {storedVersions: [v1alpha1]}
---
kind: ResourceQuota
metadata: {namespace: openshift-a, name: limits} # want: block QuotaInTheWay "wants limits.cpu"
spec: {hard: {limits.cpu: "8"}}
---
kind: ResourceQuota
metadata: {namespace: openshift-b, name: limits}
spec: {hard: {limits.cpu: "8", pods: "2"}}
status: {used: {pods: "1"}}
---
kind: LimitRange
metadata: {namespace: openshift-b, name: defaults}
spec: {limits: [{type: Container, default: {cpu: "1"}}]}
---
kind: ResourceQuota
metadata: {namespace: openshift-b, name: full} # want: block QuotaInTheWay "has 95m of 100m cpu in use"
spec: {hard: {cpu: 100m}}
status: {used: {cpu: 95m}}
---
kind: ReleaseManifests
# want: block ConfigRefused "spec.a of OAuth cluster is required" on OAuth cluster
# want: warn ConfigRefused "spec.b of OAuth cluster is too long" on OAuth cluster
# want: block ManifestRefused "denied" on ConfigMap openshift-a/one
# want: warn ManifestRefused "invalid" on ConfigMap openshift-a/two
metadata: {name: 4.21.6}
previous: [4.20.9, 4.21.4, 4.21.3]
versions: {widgets.example.com: [v1], gadgets.example.com: [v1], new.example.com: [v1]}
violations:
- {object: {kind: OAuth, name: cluster}, crd: oauths.config.openshift.io, field: spec.a, rule: is required, absent: true}
- {object: {kind: OAuth, name: cluster}, crd: oauths.config.openshift.io, field: spec.b, rule: is too long}
objects:
- {object: {kind: Deployment, namespace: openshift-a, name: a}, pod: {unset: [limits.cpu]}}
- {object: {kind: Deployment, namespace: openshift-b, name: b}, pod: {unset: [limits.cpu], surge: {pods: "1", requests.cpu: 10m}}}
- {object: {kind: CustomResourceDefinition, name: widgets.example.com}, refusal: said once}
- {object: {kind: ConfigMap, namespace: openshift-a, name: one}, refusal: denied}
- {object: {kind: ConfigMap, namespace: openshift-a, name: two}, refusal: invalid, doubtful: true}
