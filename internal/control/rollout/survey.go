package rollout

import (
	"fmt"
	"slices"
	"strings"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
)

// standing is where the nodes of some pools are.
type standing struct {
	// pending have yet to reach their pool's config, and updating are on their way.
	pending, updating []string
	// harmed have been given the config, and have failed or come back not Ready.
	harmed []string
	// rebooting is set while a node is down on schedule.
	rebooting bool
	// building is set while a layered image is being built.
	building bool
	// arrived is set once MCO's own status agrees that no node is pending.
	arrived bool
	line    string
}

func survey(view *gate.View, pools []string, rebootGrace time.Duration) standing {
	s := standing{arrived: true}
	var lines []string
	for _, pool := range view.Pools() {
		if !slices.Contains(pools, pool.Name) {
			continue
		}
		pending := pool.Pending()
		line := fmt.Sprintf("%s: %d of %d updated", pool.Name, len(pool.Nodes)-len(pending), len(pool.Nodes))
		for _, node := range pending {
			s.pending = append(s.pending, node.Name)
		}
		var busy []string
		for _, node := range pool.Nodes {
			config := cluster.ConfigOf(node)
			switch {
			case config.Updating():
				s.updating, busy = append(s.updating, node.Name), append(busy, node.Name+" "+activity(node))
				down := view.Age(cluster.NodeCondition(node, corev1.NodeReady).LastTransitionTime.Time)
				s.rebooting = s.rebooting || !cluster.NodeReady(node) && down < rebootGrace
			case pool.Targeted(node) && (config.Failing() || !cluster.NodeReady(node)):
				s.harmed, busy = append(s.harmed, node.Name), append(busy, node.Name+" "+activity(node))
			}
		}
		if len(busy) > 0 {
			line += "; " + checks.List(busy)
		}
		if pool.Building() && pool.Condition(mcfgv1.MachineConfigPoolImageBuildDegraded).Status != corev1.ConditionTrue {
			s.building, line = true, line+"; building its image"
		}
		lines = append(lines, line)
		// The counts also cover a layered image that is still being built.
		status := pool.Config.Status
		counted := status.ObservedGeneration == pool.Config.Generation && status.UpdatedMachineCount == status.MachineCount
		s.arrived = s.arrived && len(pending) == 0 && counted
	}
	s.line = strings.Join(lines, " | ")
	return s
}

func activity(node *corev1.Node) string {
	switch config := cluster.ConfigOf(node); {
	case config.Failing():
		return "is " + config.State
	case !config.Updating():
		return "is not Ready"
	case !cluster.NodeReady(node):
		return "rebooting"
	case strings.HasPrefix(config.DesiredDrain, "drain-") && config.DesiredDrain != config.LastAppliedDrain:
		return "draining"
	}
	return "updating"
}

// goesBack reports whether all that is pending is a return to what each pool last completed, from a later config of its own.
func goesBack(view *gate.View, pools []string, ran map[string]string) bool {
	back := false
	for _, name := range pools {
		pool := view.Pool(name)
		if pool == nil || len(pool.Pending()) == 0 {
			continue
		}
		strayed := slices.ContainsFunc(pool.Pending(), func(node *corev1.Node) bool {
			config := cluster.ConfigOf(node)
			return sibling(config.Current, pool.Target()) || sibling(config.Desired, pool.Target())
		})
		if !strayed || pool.Target() != ran[name] && pool.Target() != pool.Config.Status.Configuration.Name {
			return false
		}
		back = true
	}
	return back
}

// sibling reports whether two rendered configs, named rendered-POOL-HASH, differ and are of one pool.
func sibling(a, b string) bool {
	return a != b && a[:strings.LastIndex(a, "-")+1] == b[:strings.LastIndex(b, "-")+1]
}
