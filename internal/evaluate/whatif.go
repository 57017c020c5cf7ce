package evaluate

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/util/intstr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

// withMaxUnavailable returns the cluster as it would be with the scope's maxUnavailable, so that every check judges that,
// and a note that says so.
func withMaxUnavailable(snapshot *cluster.Snapshot, scope checks.Scope) (*cluster.Snapshot, []string, error) {
	if scope.MaxUnavailable == "" {
		return snapshot, nil, nil
	}
	if !snapshot.Coverage(cluster.MachineConfigPools).Whole() {
		return snapshot, []string{"--max-unavailable was not applied, since the pools were not read"}, nil
	}
	fork := snapshot.Fork()
	var names []string
	for _, pool := range snapshot.Pools() {
		named := len(scope.Pools) == 0 || slices.Contains(scope.Pools, pool.Name)
		if named && pool.Config != nil && !mco.IsControlPlanePool(pool.Config) {
			config := pool.Config.DeepCopy()
			config.Spec.MaxUnavailable = new(intstr.Parse(scope.MaxUnavailable))
			fork.Add(cluster.MachineConfigPools, config)
			names = append(names, pool.Name)
		}
	}
	if len(names) == 0 {
		return nil, nil, errors.New("--max-unavailable needs a MachineConfigPool outside the control plane, which keeps its quorum only one node at a time")
	}
	note := "judged as if maxUnavailable were " + scope.MaxUnavailable + " for " + checks.List(names) + "; no pool was changed"
	return fork.Build(snapshot.Source, snapshot.Time), []string{note}, nil
}

// heldPools names the pools that a post-flight counts as arrived: those that the gate holds, and those that the
// pre-flight left out under --hold-workers while they stay paused.
func heldPools(snapshot *cluster.Snapshot, baseline *checks.Report) []string {
	held := snapshot.HeldPools()
	if baseline == nil || !baseline.HoldWorkers {
		return held
	}
	for _, pool := range snapshot.Pools() {
		if pool.Paused() && slices.Contains(baseline.Held, pool.Name) && !slices.Contains(held, pool.Name) {
			held = append(held, pool.Name)
		}
	}
	return held
}
