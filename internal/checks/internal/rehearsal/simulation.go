package rehearsal

import (
	"context"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/checks/internal/rehearsal/scheduler"
)

// simulation is one run of the rollout. It acts as MCO and as the pods' controllers, and drives the other parts.
type simulation struct {
	model    *model.Model
	strategy scheduler.Strategy
	state    *model.State
	clock    clock
	progress progress

	scheduler  *scheduler.Scheduler
	evictions  *eviction.API
	quotas     quotaUsage
	migrations migrations
	// awaitingQuota holds the pods that cannot be created yet by their QuotaScope, and awaitingSibling by owner.
	awaitingQuota   map[string][]*model.Pod
	awaitingSibling map[*model.Owner][]*model.Pod

	recorder *recorder
	outcome  outcome
	// deadlocks holds what stalled each node's drain until nothing else could happen.
	deadlocks map[*model.Node][]cluster.Ref
	// laterNodes holds the LaterNodes of every stall.
	laterNodes map[stalledNode]bool
	// unplaceable remembers why pods fit nowhere. It is nil until the end, since the answers change until then.
	unplaceable map[*model.EquivalenceClass]model.Obstacle
	setup
}

// setup says what a simulation is for.
type setup struct {
	// detailed records each eviction and outage.
	detailed bool
	// explained holds the stalls that need no explanation, which is costly. With unexplained set, none does.
	explained   map[cluster.Ref]*Stall
	unexplained bool
	// fixed holds what is taken to be fixed by the time that a node's drain begins.
	fixed map[*model.Node][]cluster.Ref
	// undrained leaves every pod in place.
	undrained bool
}

func newSimulation(m *model.Model, hooks []eviction.Hook, strategy scheduler.Strategy, purpose setup) *simulation {
	sim := &simulation{
		model: m, strategy: strategy, state: model.NewState(m), clock: clock{events: map[int][]event{}}, progress: newProgress(m),
		quotas:        quotaUsage{used: make([]int64, len(m.QuotaLimits))},
		awaitingQuota: map[string][]*model.Pod{}, awaitingSibling: map[*model.Owner][]*model.Pod{},
		outcome:   outcome{stallOf: map[cluster.Ref]*Stall{}, down: make([]bool, len(m.Workloads)), lost: make([]bool, len(m.Workloads)), held: make([]bool, len(m.Workloads))},
		deadlocks: map[*model.Node][]cluster.Ref{}, laterNodes: map[stalledNode]bool{}, setup: purpose,
	}
	sim.migrations.rules = m.Migrations
	sim.evictions = eviction.New(m, sim.state, hooks, sim)
	sim.scheduler = scheduler.New(m, sim.state, strategy, sim.evictions, sim)
	sim.recorder = newRecorder(sim, purpose.detailed)
	sim.loadPods()
	return sim
}

func (sim *simulation) run(ctx context.Context) error {
	for {
		if err := ctx.Err(); err != nil {
			return context.Cause(ctx)
		}
		sim.runInstantSteps()
		if len(sim.clock.times) > 0 {
			sim.advance()
		} else if !sim.breakDeadlock() {
			sim.outcome.finished = true
			return nil
		}
	}
}

// runInstantSteps schedules, cordons and evicts until nothing more can happen without time passing.
func (sim *simulation) runInstantSteps() {
	for moved := true; moved; {
		// MCO takes seconds to start on the next node, so pods that waited for the last one get it first.
		moved = sim.scheduler.Schedule()
		moved = sim.startNodes() || moved
		moved = sim.evictAll() || moved
		moved = sim.scheduler.Schedule() || moved
	}
}

func (sim *simulation) advance() {
	for _, e := range sim.clock.pop() {
		switch {
		case e.update != nil && e.gone:
			sim.takeDown(e.update)
		case e.update != nil:
			sim.bringBack(e.update)
		case e.gone:
			sim.deletePod(e.pod)
		default:
			sim.becomeReady(e.pod)
		}
	}
}
