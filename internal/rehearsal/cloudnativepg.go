package rehearsal

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// postgres keeps an instance of a CloudNativePG cluster. The primary has a budget that allows nothing. When its node
// is cordoned the operator promotes a ready standby on a schedulable node, and the old primary leaves as a standby.
type postgres struct {
	kept
	instances []*resident
}

func cloudNativePG(_ *model, r *resident) keeper {
	if !controlledBy(r, "postgresql.cnpg.io", "Cluster") {
		return nil
	}
	return &postgres{kept{r.owner.ref}, r.owner.residents}
}

func guardsPrimary(b *budget) bool {
	selector := b.Spec.Selector.MatchLabels
	return cmp.Or(selector["cnpg.io/instanceRole"], selector["role"]) == "primary"
}

func (pg *postgres) decide(p *play, x *pod) answer {
	if !slices.ContainsFunc(x.budgets, guardsPrimary) {
		return deferred
	}
	for _, r := range pg.instances {
		if standby := p.current[r.index]; standby != x && standby.state == ready && !p.cordoned.has(standby.node.index) {
			p.swapBudgets(x, standby)
			return deferred
		}
	}
	return waits
}

// swapBudgets follows two pods that exchange their role labels.
func (p *play) swapBudgets(a, b *pod) {
	count := func(delta int) {
		for _, x := range []*pod{a, b} {
			p.enrol(x, delta)
			for _, budget := range x.budgets {
				if x.state == ready {
					p.budgetStates[budget.index].healthy += delta
				}
			}
		}
	}
	count(-1)
	a.budgets, b.budgets = b.budgets, a.budgets
	count(1)
}

func (pg *postgres) explain(p *play, x *pod) Obstacle {
	database := cluster.Ref{Kind: "clusters.postgresql.cnpg.io", Namespace: pg.ref.Namespace, Name: pg.ref.Name}
	held := "CloudNativePG holds the primary of " + pg.ref.Path() + " until a standby can take over, and "
	for _, r := range pg.instances {
		if standby := p.current[r.index]; standby != x && r.health != finished && standby.state != ready {
			obstacle := p.whyNotReady(standby)
			obstacle.Cause, obstacle.Why = OperatorHolds, held+obstacle.Why
			return obstacle
		}
	}
	why := "it has none"
	if slices.ContainsFunc(pg.instances, func(r *resident) bool { return r != x.origin && r.health != finished }) {
		why = "each is on a cordoned node"
	}
	return Obstacle{
		Cause: OperatorHolds, Why: held + why,
		Advice:  "Add a standby, or accept the downtime by setting spec.enablePDB to false",
		Command: checks.CommandOn("patch", database, "--type=merge", "-p", fmt.Sprintf(`{"spec":{"instances":%d}}`, len(pg.instances)+1)),
	}
}
