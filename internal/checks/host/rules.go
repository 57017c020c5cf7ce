package host

import (
	"cmp"
	"encoding/json"
	"fmt"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/mco/hostrule"
)

var releaseFault = checks.Reason{
	Name: "ReleaseFault", Severity: checks.Warn,
	Doc: "A rule, built in or from the policy, knows this kind of node to fail on this upgrade. The rule sets the severity.",
	Fix: "Follow the rule's advice, and read its source.",
}

// rule is one that is about this upgrade.
type rule struct {
	checks.HostRule
	when hostrule.Condition
}

func (c *hostCheck) chooseRules() {
	if c.Scope.Phase != checks.Pre || c.Scope.To == "" {
		return
	}
	if c.Snapshot.Version() == "" {
		c.Note("The rules for single releases were not applied, since the cluster's version is not known.")
		return
	}
	for _, candidate := range update.Rules(c.Settings) {
		if candidate.For != nil {
			continue
		}
		var (
			applies bool
			when    hostrule.Condition
		)
		releases, err := hostrule.CompileReleases(candidate.Releases)
		if err == nil {
			applies, err = releases.Holds(c.Context, hostrule.Upgrade(c.Snapshot.Version(), c.Scope.To))
		}
		if applies {
			when, err = hostrule.CompileWhen(candidate.When)
		}
		if err != nil {
			c.Unknown(checks.Gap{Cause: fmt.Sprintf("the rule %s cannot be applied: %v", candidate.ID, err)})
		} else if applies {
			c.rules = append(c.rules, rule{candidate, when})
		}
	}
}

func (n *nodeCheck) checkRules() {
	if len(n.rules) == 0 {
		return
	}
	// Rules see the directories through their paths alone.
	shown := *n.facts
	shown.Directories = nil
	var facts map[string]any
	text, _ := json.Marshal(shown) // Plain data, both ways.
	_ = json.Unmarshal(text, &facts)

	for _, rule := range n.rules {
		paths, remedy := map[string]any{}, []string{"flightgate", "probe"}
		for _, name := range rule.Paths {
			// One that is not known is left out, so that only a rule which needs it fails.
			if kind := n.facts.KindOf(name); kind != cluster.PathUnknown {
				paths[name] = string(kind)
			}
			remedy = append(remedy, "--path", name)
		}
		variables := hostrule.Upgrade(n.Snapshot.Version(), n.Scope.To)
		variables["facts"], variables["paths"] = facts, paths
		switch holds, err := rule.when.Holds(n.Context, variables); {
		case err != nil && len(paths) < len(rule.Paths):
			n.unknown("the facts lack a path of the rule "+rule.ID, checks.Advise("Use --probe, or gather the facts again on the node with this:", checks.Command(remedy...)))
		case err != nil:
			n.unknown(fmt.Sprintf("the rule %s cannot be applied: %v", rule.ID, err), "")
		case holds:
			n.report(releaseFault, checks.Finding{
				Identity: rule.ID, Severity: checks.Severity(rule.Severity), Message: fmt.Sprintf("%s (rule %s)", rule.Message, rule.ID),
				Fix: checks.Advise(cmp.Or(rule.Fix, releaseFault.Fix), checks.Advise("See "+rule.Source)),
			})
		}
	}
}
