package rehearsal

import (
	"slices"
	"time"

	configv1 "github.com/openshift/api/config/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/rolloutplan"
)

const (
	defaultOperatorTime = time.Hour
	// An update of the control plane that took longer than this had stalled.
	longestControlPlaneUpdate = 6 * time.Hour
	recentUpdates             = 3
)

// addHops turns the plan of the nodes into that of an upgrade: the operators go first, and on an EUS path the control
// plane goes twice. The simulation has played the masters from time 0.
func addHops(m *model.Model, plan *rolloutplan.Plan) {
	pass, masters := m.Pass, 0
	if pass.Scope.To == "" || pass.Scope.To == update.Current(m.Snapshot) && !mco.UpgradeInProgress(m.Snapshot.ClusterVersion()) {
		return
	}
	// The history times whole pools, also when some of their nodes are done by now.
	allMasters := 0
	for i, queue := range m.Queues {
		if queue.ControlPlane {
			seconds := plan.Pools[i].Seconds()
			masters, allMasters = max(masters, seconds), max(allMasters, seconds*len(queue.Pool.Nodes)/len(queue.Nodes))
		}
	}
	operators, source := operatorSeconds(pass, allMasters)
	if !update.Ahead(pass) {
		operators = operatorSecondsLeft(m, operators)
	}
	once, releases := *plan, update.Hops(pass)
	plan.Pools, plan.Outages = nil, nil
	for i, release := range releases {
		start := i * (operators + masters)
		plan.Hops = append(plan.Hops, rolloutplan.Hop{To: release, Start: start, End: start + operators + masters, OperatorSeconds: operators, OperatorSource: source})
		for _, pool := range once.Pools {
			if len(releases) > 1 {
				pool.Release = release
			}
			if i > 0 {
				pool.Options = nil
			}
			plan.Pools = append(plan.Pools, delayed(pool, start+operators))
		}
		for _, outage := range once.Outages {
			if i == 0 || !outage.Endless {
				outage.Start, outage.End = outage.Start+start+operators, outage.End+start+operators
				plan.Outages = append(plan.Outages, outage)
			}
		}
		plan.EstimatedSeconds = start + operators + once.EstimatedSeconds
	}
	for i := range plan.Outages {
		if plan.Outages[i].Endless {
			plan.Outages[i].End = plan.EstimatedSeconds
		}
	}
	for _, pool := range plan.Pools {
		for i := range pool.Options {
			pool.Options[i].TotalSeconds += plan.EstimatedSeconds - once.EstimatedSeconds
		}
	}
}

func delayed(pool rolloutplan.PoolPlan, seconds int) rolloutplan.PoolPlan {
	pool.Nodes = slices.Clone(pool.Nodes)
	for i := range pool.Nodes {
		node := &pool.Nodes[i]
		node.Start, node.Drained, node.End = node.Start+seconds, node.Drained+seconds, node.End+seconds
	}
	return pool
}

// operatorSeconds is the usual length of the cluster's recent updates, less the masters' part. Updates of the same sort,
// minor or patch, are preferred.
func operatorSeconds(pass *checks.Pass, masters int) (int, rolloutplan.Source) {
	var history []configv1.UpdateHistory
	if version := pass.Snapshot.ClusterVersion(); version != nil {
		history = version.Status.History
	}
	from := update.Current(pass.Snapshot)
	if !update.Ahead(pass) && len(history) > 1 {
		from = history[1].Version
	}
	var alike, others []time.Duration
	// The oldest entry is the installation.
	for i, entry := range history[:max(0, len(history)-1)] {
		if entry.State != configv1.CompletedUpdate || entry.CompletionTime == nil {
			continue
		}
		took := entry.CompletionTime.Sub(entry.StartedTime.Time)
		switch {
		case took <= 0 || took > longestControlPlaneUpdate:
		case sameMinor(history[i+1].Version, entry.Version) == sameMinor(from, pass.Scope.To):
			alike = append(alike, took)
		default:
			others = append(others, took)
		}
	}
	if len(alike) == 0 {
		alike = others
	}
	if len(alike) == 0 {
		return int(defaultOperatorTime.Seconds()), rolloutplan.FromDefault
	}
	whole := int(model.Median(alike[:min(len(alike), recentUpdates)]).Seconds())
	return max(whole-masters, whole/4), rolloutplan.FromHistory
}

func sameMinor(a, b string) bool {
	minorA, minorB := update.Minor(a), update.Minor(b)
	return minorA != nil && minorB != nil && minorA.EqualTo(minorB)
}

// operatorSecondsLeft is for an upgrade that has begun. MCO updates last, so none is left once it has rendered the masters' config.
func operatorSecondsLeft(m *model.Model, whole int) int {
	version, masters := m.Snapshot.ClusterVersion(), m.Snapshot.Pool(mco.MasterPool)
	if version == nil || len(version.Status.History) == 0 || masters == nil || !m.AwaitsRelease(masters) {
		return 0
	}
	// Operators that are late are taken to be nearly done.
	return max(60, whole-int(m.Snapshot.Age(version.Status.History[0].StartedTime.Time).Seconds()))
}
