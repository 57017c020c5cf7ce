package cluster

// NodeHealthChecks are those of the Node Health Check operator.
var NodeHealthChecks = Custom(KindInfo{Group: "remediation.medik8s.io", Version: "v1alpha1", Kind: "NodeHealthCheck", Resource: "nodehealthchecks"}).
	Reading("spec.selector", "spec.unhealthyConditions", "spec.minHealthy", "spec.maxUnhealthy", "spec.pauseRequests")
