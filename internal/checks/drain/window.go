package drain

import (
	"fmt"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/rolloutplan"
)

// reportWindow blocks a rollout that would outlast the maintenance window.
func reportWindow(pass *checks.Pass, plan *rolloutplan.Plan) {
	window := pass.Scope.WindowSeconds
	if window == 0 || plan.EstimatedSeconds <= window {
		return
	}
	finding := checks.Finding{
		Identity: "window",
		Message: fmt.Sprintf("the rollout takes about %s, which is %s more than the window of %s",
			length(plan.EstimatedSeconds), length(plan.EstimatedSeconds-window), length(window)),
	}
	var commands []string
	helps := true
	for _, pool := range plan.Pools {
		if pool.Nodes[0].Start+pool.Seconds() <= window {
			continue
		}
		ref := cluster.Ref{Kind: "MachineConfigPool", Name: pool.Name}
		managed := pass.Snapshot.Pool(pool.Name).Config != nil
		if !managed {
			ref = cluster.NodeRef(pool.Nodes[len(pool.Nodes)-1].Name)
		}
		if finding.Object.Name == "" {
			finding.Object = ref
		}
		value := narrowestThatFits(pool, window)
		helps = helps && managed && value > 0
		commands = append(commands, checks.CommandOn("patch", ref, "--type=merge", "-p", fmt.Sprintf(`{"spec":{"maxUnavailable":%d}}`, value)))
	}
	switch {
	case helps:
		finding.Fix = checks.Advise("Once nothing else blocks, it fits with more nodes at a time, which the rehearsal finds no worse:", commands...)
	case len(plan.Hops) > 1 && plan.Hops[0].End <= window:
		finding.Fix = checks.Advise("Take one hop in each window.")
	case len(plan.Hops) == 1 && plan.Hops[0].End <= window:
		finding.Fix = checks.Advise("The control plane alone fits. Leave the workers for another window:",
			checks.Command("flightgate", "pre", "--to", pass.Scope.To, "--hold-workers", "--window", (time.Duration(window)*time.Second).String()))
	}
	pass.Report(windowExceeded, finding)
}

// narrowestThatFits is the lowest safe maxUnavailable with which a pool ends in the window, or 0.
func narrowestThatFits(pool rolloutplan.PoolPlan, window int) (value int) {
	for _, option := range pool.Options {
		if value == 0 && option.Stalls == 0 && !option.Blocked && pool.Nodes[0].Start+option.Seconds <= window {
			value = option.MaxUnavailable
		}
		if option.WidestSafe {
			return value
		}
	}
	return 0
}

// length rounds to the minute as the plan does. checks.Duration cuts off, and drops the minutes of a long time.
func length(seconds int) string {
	minutes := (seconds + 30) / 60
	if seconds < 60 {
		return fmt.Sprintf("%ds", seconds)
	}
	if minutes < 120 {
		return fmt.Sprintf("%dm", minutes)
	}
	if minutes%60 == 0 {
		return fmt.Sprintf("%dh", minutes/60)
	}
	return fmt.Sprintf("%dh%dm", minutes/60, minutes%60)
}
