package rehearsal

import (
	"cmp"
	"maps"
	"slices"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/checks/internal/rehearsal/scheduler"
	"example.com/flightgate/internal/rolloutplan"
)

const (
	// mostWidths is how many values of maxUnavailable are tried for a pool, beside the planned one.
	mostWidths          = 7
	maxWidthSimulations = 16
	// downtimeSlack is how much longer than at the lowest width a workload may be down at a safe one, in seconds.
	downtimeSlack = 60
)

// widthTrial is what a pool's rollout costs at one width.
type widthTrial struct {
	rolloutplan.WidthOption
	// downtime has every workload that goes down, the platform's too.
	downtime map[cluster.Ref]int
	// lost has those that do not come back, and strands is set if one of them has a replacement that cannot start.
	lost    map[cluster.Ref]bool
	strands bool
}

// compareWidths rehearses each pool at its other useful widths, and fills in the plan's Options.
//
// Pools are tried one at a time while simulationBudget allows, and otherwise all together. So a large cluster pays for
// at most mostWidths more rehearsals, however many pools it has.
func compareWidths(m *model.Model, hooks []eviction.Hook, planned *Result) error {
	trials, widths, count := make([][]widthTrial, len(m.Queues)), make([][]int, len(m.Queues)), 0
	for i, queue := range m.Queues {
		trial := measureWidth(queue, queue.MaxUnavailable, planned, planned.Plan)
		trial.Planned = true
		trials[i], widths[i] = []widthTrial{trial}, otherWidths(queue)
		count += len(widths[i])
	}
	simulations := min(maxWidthSimulations, simulationBudget/(count*len(m.Pods)+1))
	together := 1
	if simulations == 0 {
		together = len(m.Queues)
	}
	for round := range mostWidths {
		open := slices.DeleteFunc(slices.Clone(m.Queues), func(queue *model.PoolQueue) bool { return round >= len(widths[queue.Index]) })
		for group := range slices.Chunk(open, together) {
			for _, queue := range group {
				queue.Width = widths[queue.Index][round]
			}
			result, err := rehearseWidths(m, hooks, simulations, planned)
			if err != nil {
				return err
			}
			for _, queue := range group {
				trials[queue.Index] = append(trials[queue.Index], measureWidth(queue, queue.Width+queue.Unavailable, result, planned.Plan))
				queue.ResetWidth()
			}
		}
	}
	seen := m.Snapshot.Coverage(cluster.Pods).Whole() && m.Snapshot.Coverage(cluster.Budgets).Whole()
	for i, queue := range m.Queues {
		slices.SortFunc(trials[i], func(a, b widthTrial) int { return a.MaxUnavailable - b.MaxUnavailable })
		if seen {
			markWidestSafe(queue, trials[i])
		}
		for _, trial := range trials[i] {
			planned.Plan.Pools[i].Options = append(planned.Plan.Pools[i].Options, trial.WidthOption)
		}
	}
	return nil
}

// otherWidths lists the widths worth trying: each saves a batch. The control plane keeps its quorum only one node at a time.
func otherWidths(queue *model.PoolQueue) []int {
	nodes, widths := len(queue.Nodes), []int{1}
	batches := func(width int) int { return (nodes + width - 1) / width }
	for width := 2; width <= nodes && !queue.ControlPlane; width++ {
		if batches(width) < batches(width-1) {
			widths = append(widths, width)
		}
	}
	if len(widths) > mostWidths {
		widths = []int{1, 2, 3, batches(10), batches(5), batches(3), batches(2)}
		slices.Sort(widths)
	}
	return slices.DeleteFunc(slices.Compact(widths), func(width int) bool {
		return width+queue.Unavailable == queue.MaxUnavailable || queue.ControlPlane && queue.Unavailable > 0
	})
}

// rehearseWidths is a short rehearsal, at the widths that the queues now have, that explains no stall.
func rehearseWidths(m *model.Model, hooks []eviction.Hook, simulations int, planned *Result) (*Result, error) {
	result, first, err := playLikeliest(m, hooks, setup{detailed: true, unexplained: true})
	if err != nil {
		return nil, err
	}
	outcomes := []outcome{first}
	for number := 1; number < simulations; number++ {
		sim := newSimulation(m, hooks, scheduler.NewStrategy(number), setup{unexplained: true})
		if err := sim.run(m.Pass.Context); err != nil {
			return nil, err
		}
		outcomes = append(outcomes, sim.outcome)
	}
	doubts := map[cluster.Ref]string{}
	for _, stall := range planned.Stalls {
		doubts[stall.Subject] = stall.Doubt
	}
	for _, run := range outcomes {
		for _, stall := range run.stalls {
			stall.Doubt = cmp.Or(doubts[stall.Subject], m.Doubt)
		}
	}
	result.Stalls = mergeStalls(outcomes)
	result.filterOutages(m, outcomes, false)
	return result, nil
}

func measureWidth(queue *model.PoolQueue, maxUnavailable int, result *Result, planned *rolloutplan.Plan) widthTrial {
	trial := widthTrial{downtime: map[cluster.Ref]int{}, lost: map[cluster.Ref]bool{}}
	trial.MaxUnavailable, trial.Seconds = maxUnavailable, result.Plan.Pools[queue.Index].Seconds()
	for i, pool := range planned.Pools {
		seconds := pool.Seconds()
		if i == queue.Index {
			seconds = trial.Seconds
		}
		trial.TotalSeconds = max(trial.TotalSeconds, pool.Nodes[0].Start+seconds)
	}
	trial.Blocked, trial.StallOf = queue.Full(maxUnavailable), result.stalledNodes()
	maps.DeleteFunc(trial.StallOf, func(node string, _ rolloutplan.Stall) bool { return result.turns[node].Pool != queue.Pool.Name })
	trial.Stalls = len(trial.StallOf)
	counted := map[cluster.Ref]bool{}
	for _, outage := range result.Outages {
		if outage.queue != queue || result.Harmless {
			continue
		}
		trial.downtime[outage.Workload] += outage.End - outage.Start
		if outage.Endless {
			trial.lost[outage.Workload], trial.strands = true, trial.strands || outage.stranded
		}
		if result.counts(outage) {
			counted[outage.Workload] = true
		}
	}
	trial.WorkloadsDown = len(counted)
	for workload := range counted {
		if trial.lost[workload] {
			trial.WorkloadsLost++
		} else {
			trial.DowntimeSeconds += trial.downtime[workload]
		}
	}
	return trial
}

// markWidestSafe takes the trials narrowest first. A whole pool at once is never safe, nor are two nodes of the control plane.
func markWidestSafe(queue *model.PoolQueue, trials []widthTrial) {
	trials = trials[max(0, slices.IndexFunc(trials, func(trial widthTrial) bool { return !trial.Blocked })):]
	widest := -1
	for i, trial := range trials {
		tooWide := trial.MaxUnavailable > 1 && (queue.ControlPlane || trial.MaxUnavailable >= len(queue.Pool.Nodes))
		if trial.Stalls > 0 || trial.Blocked || trial.strands || tooWide || trial.worseThan(trials[0]) {
			break
		}
		widest = i
	}
	if widest >= 0 {
		trials[widest].WidestSafe = true
	}
}

func (t widthTrial) worseThan(lowest widthTrial) bool {
	for workload, seconds := range t.downtime {
		before, down := lowest.downtime[workload]
		if !lowest.lost[workload] && (!down || t.lost[workload] || seconds > before+downtimeSlack) {
			return true
		}
	}
	return false
}
