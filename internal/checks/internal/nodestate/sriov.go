package nodestate

import "example.com/flightgate/cluster"

// SRIOVState returns what the SR-IOV operator is doing to a node or a pool, such as "Drain_Required" or "Paused", or "" when it is idle.
func SRIOVState(object cluster.Object) string {
	if state := object.GetAnnotations()["sriovnetwork.openshift.io/state"]; state != "Idle" {
		return state
	}
	return ""
}

// ShowSRIOV is the command that shows how far the SR-IOV operator has come on each node.
const ShowSRIOV = "oc get sriovnetworknodestates --all-namespaces"
