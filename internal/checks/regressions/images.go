package regressions

import (
	"fmt"
	"maps"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

var registryLost = checks.Reason{
	Name: "RegistryLost", Severity: checks.Block,
	Doc: "A node gets no image from a repository that served it in the baseline. It warns for nodes that the rollout did not touch.",
	Fix: "See what the rollout changed of the node's mirrors, proxy, trusted authorities and pull secret.",
}

// lostOrigins holds, by cluster.ImagePull.Origin, the nodes that can no longer pull from it.
type lostOrigins map[string]*lostOrigin

type lostOrigin struct {
	nodes []string
	first cluster.PullFailure
}

func (l lostOrigins) compare(c *comparison, facts *cluster.Facts, was *cluster.FactsRecord) {
	if len(was.Pulled) == 0 {
		return
	}
	if facts.Images == nil || facts.Images.Unknown != "" {
		c.Note("Registries were not compared on nodes that did not ask them in this run.")
		return
	}
	seen := facts.Images.Pulled()
	for _, pull := range facts.Images.Pulls {
		origin := pull.Origin()
		// A registry that lacks one image still serves the node.
		inconclusive := slices.ContainsFunc(pull.Failures, func(f cluster.PullFailure) bool {
			return f.Fault == cluster.PullUnknown || f.Fault == cluster.PullNotFound
		})
		if inconclusive || slices.Contains(seen, origin) || !slices.Contains(was.Pulled, origin) {
			continue
		}
		if l[origin] == nil {
			l[origin] = &lostOrigin{first: pull.Failures[0]}
		}
		l[origin].nodes, seen = append(l[origin].nodes, facts.Name), append(seen, origin)
	}
}

func (l lostOrigins) report(c *comparison) {
	for _, origin := range slices.Sorted(maps.Keys(l)) {
		lost := l[origin]
		finding := checks.Finding{
			Object: cluster.NodeRef(lost.nodes[0]), Identity: origin, Severity: checks.Warn,
			Message: nodestate.Join(fmt.Sprintf("%s could pull from %s in the baseline, and now cannot", checks.List(lost.nodes), origin), lost.first.Repository, lost.first.Detail),
		}
		if slices.ContainsFunc(lost.nodes, c.Rolls) {
			finding.Severity = checks.Block
		}
		finding.Causes = []checks.Cause{{Check: "images", Object: finding.Object}}
		c.Report(registryLost, finding)
	}
}
