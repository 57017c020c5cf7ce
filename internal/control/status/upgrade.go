package status

import (
	"slices"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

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

	// failingSince is when the CVO began to say that it is Failing.
	failingSince time.Time
	stalled      bool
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
	for _, condition := range version.Status.Conditions {
		switch {
		case condition.Status != configv1.ConditionTrue:
		case condition.Type == "Failing":
			u.Message, u.failingSince = condition.Message, condition.LastTransitionTime.Time
		case condition.Type == configv1.OperatorProgressing && u.Message == "":
			u.Message = condition.Message
		}
	}
	for _, operator := range cluster.ClusterOperators.All(snapshot) {
		u.Operators++
		switch {
		case slices.Contains(operator.Status.Versions, configv1.OperandVersion{Name: "operator", Version: u.To}):
			u.Updated++
		case operator.Name == "machine-config":
			u.beforeNodes = !slices.ContainsFunc(snapshot.Pools(), func(pool *cluster.Pool) bool {
				moved := pool.Condition(mcfgv1.MachineConfigPoolUpdated).LastTransitionTime.After(u.Since)
				return mco.IsControlPlanePool(pool.Config) && (moved || len(pool.Pending()) > 0)
			})
		}
	}
	return u
}
