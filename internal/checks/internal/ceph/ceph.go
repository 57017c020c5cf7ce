// Package ceph reads what Rook records of Ceph's health.
package ceph

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// Clusters are Rook's, and so OpenShift Data Foundation's. A namespace has at most one.
var Clusters = cluster.Custom(cluster.KindInfo{Group: "ceph.rook.io", Version: "v1", Kind: "CephCluster", Resource: "cephclusters", Namespaced: true}).
	Reading("status.ceph.{health,details}")

// The values of the label "app" on the daemons that hold Ceph's data and its quorum.
const (
	OSD     = "rook-ceph-osd"
	Monitor = "rook-ceph-mon"
)

const (
	healthError   = "HEALTH_ERR"
	healthWarning = "HEALTH_WARN"
)

// dataChecks are Ceph's health checks which say that data lacks a copy, or that a copy could not be made.
var dataChecks = []string{
	"PG_AVAILABILITY", "PG_DEGRADED", "PG_DAMAGED", "PG_RECOVERY_FULL", "PG_BACKFILL_FULL", "OBJECT_UNFOUND", "OSD_SCRUB_ERRORS",
	"OSD_FULL", "OSD_BACKFILLFULL", "POOL_BACKFILLFULL",
}

// daemonChecks say that a daemon is down already.
var daemonChecks = []string{"OSD_DOWN", "OSD_HOST_DOWN", "MON_DOWN"}

// Health is that of one CephCluster.
type Health struct {
	Ref    cluster.Ref
	status string
	// messages holds the failing health checks by name.
	messages map[string]string
}

// HealthOf reads a CephCluster.
func HealthOf(object *unstructured.Unstructured) Health {
	h := Health{Ref: Clusters.Ref(object), messages: map[string]string{}}
	h.status, _, _ = unstructured.NestedString(object.Object, "status", "ceph", "health")
	details, _, _ := unstructured.NestedFieldNoCopy(object.Object, "status", "ceph", "details")
	byName, _ := details.(map[string]any)
	for name := range byName {
		h.messages[name], _, _ = unstructured.NestedString(byName, name, "message")
	}
	return h
}

// Failed reports whether Ceph is in HEALTH_ERR.
func (h Health) Failed() bool { return h.status == healthError }

// Weakened reports whether Ceph warns of something that a node's reboot makes worse.
func (h Health) Weakened() bool {
	return h.status == healthWarning && (h.reports(dataChecks) || h.reports(daemonChecks))
}

// CannotRecover reports whether Ceph's error keeps its placement groups from becoming clean. One with no details is taken to.
func (h Health) CannotRecover() bool {
	return h.Failed() && (len(h.messages) == 0 || h.reports(dataChecks))
}

func (h Health) reports(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, failing := h.messages[name]
		return failing
	})
}

// String is "HEALTH_ERR (OSD_FULL: 1 full osd(s))".
func (h Health) String() string {
	var details []string
	for _, name := range slices.Sorted(maps.Keys(h.messages)) {
		details = append(details, strings.TrimSuffix(name+": "+h.messages[name], ": "))
	}
	if len(details) == 0 {
		return h.status
	}
	return h.status + " (" + strings.Join(details, "; ") + ")"
}

// Inspect is the command that shows the health of a namespace's Ceph.
func Inspect(namespace string) string {
	return checks.Command("oc", "get", "cephcluster", "-n", namespace, "-o", "jsonpath={.items[*].status.ceph}")
}
