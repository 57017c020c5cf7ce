package change

import (
	configv1 "github.com/openshift/api/config/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/pull"
)

// FeatureGates is the kind that SelectorOf reads beside the essential ones.
func FeatureGates() cluster.Of[configv1.FeatureGate] { return featureGates }

// SelectorOf says which manifests of a release the cluster gets. With no FeatureGate, those are the default feature set's.
func SelectorOf(snapshot *cluster.Snapshot) pull.Selector {
	return pull.SelectorOf(snapshot.ClusterVersion(), featureGates.Get(snapshot, "", "cluster"), snapshot.Hosted())
}
