package status

import (
	"slices"
	"time"

	configv1 "github.com/openshift/api/config/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

// operatorsTime is what the operators are assumed to take, from the start of an upgrade to that of the first node.
const operatorsTime = time.Hour

// Upgrade is a cluster upgrade in progress.
type Upgrade struct {
	To    string    `json:"to"`
	Since time.Time `json:"since,omitzero"`
	// Updated counts the Operators that report the target.
	Updated   int `json:"operatorsUpdated"`
	Operators int `json:"operators"`
	// Message is what the CVO says: why it is failing, or else how far it has come.
	Message string `json:"message,omitempty"`
	// SecondsLeft is the time until the nodes begin.
	SecondsLeft int `json:"secondsLeft"`

	// beforeNodes is set while every node has its update ahead of it, although no pool shows that yet.
	beforeNodes bool
}

func upgradeOf(snapshot *cluster.Snapshot) *Upgrade {
	version := cluster.ClusterVersions.Get(snapshot, "", "version")
	if !mco.UpgradeInProgress(version) {
		return nil
	}
	u := &Upgrade{To: version.Status.Desired.Version}
	if len(version.Status.History) > 0 {
		u.Since = version.Status.History[0].StartedTime.Time
	}
	for _, kind := range []configv1.ClusterStatusConditionType{configv1.OperatorProgressing, "Failing"} {
		for _, condition := range version.Status.Conditions {
			if condition.Type == kind && condition.Status == configv1.ConditionTrue {
				u.Message = condition.Message
			}
		}
	}
	for _, operator := range cluster.ClusterOperators.All(snapshot) {
		u.Operators++
		switch {
		case slices.Contains(operator.Status.Versions, configv1.OperandVersion{Name: "operator", Version: u.To}):
			u.Updated++
		case operator.Name == "machine-config":
			u.beforeNodes = !slices.ContainsFunc(snapshot.Pools(), func(pool *cluster.Pool) bool {
				return mco.IsControlPlanePool(pool.Config) && len(pool.Pending()) > 0
			})
		}
	}
	if u.beforeNodes {
		u.SecondsLeft = seconds(max(operatorsTime-snapshot.Age(u.Since), time.Minute))
	}
	return u
}
