package rollout

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/rolloutplan"
)

var (
	seeds   = flag.Uint64("seeds", 10_000, "how many rollouts to simulate")
	oneSeed = flag.Int64("seed", -1, "simulate only this rollout, and print its trace")
)

// story is one seeded rollout: some runs among faults, and then the same command in peace.
type story struct {
	*simulation
	command machine.Request
	files   bool
	guarded bool
	// percent is the chance of a fault before each operation.
	percent int
	nested  bool
}

func newStory(seed uint64) *story {
	s := &story{simulation: newSimulation(seed)}
	const anything = oldEdit | ours | foreignA | foreignB | pruned
	if s.chance(50) {
		s.addPool("infra", 1+s.rand.IntN(2), 1+s.rand.IntN(2), anything&^foreignB)
	}
	masterSelects := foreignB | pruned
	if s.chance(25) {
		masterSelects |= added
	}
	s.addPool("master", 1, 1, masterSelects)
	s.addPool("worker", 1+s.rand.IntN(3), 1+s.rand.IntN(2), anything)

	s.command = machine.Request{Pools: []string{"worker"}, Stepwise: s.chance(30), Canary: s.chance(30), Soak: time.Minute}
	s.command.Judging.Strict = s.chance(50)
	kind := s.rand.IntN(10)
	switch {
	case kind < 2:
		s.command.Pools, s.command.To, s.command.HoldWorkers = nil, newVersion, s.chance(25)
	case kind < 3:
		// The change is already pending.
		s.moveByHand(s.pool("worker"), gate.Actor{}.Close(gate.Detail{Reason: "freeze"}))
		s.live, s.meddled = s.live|foreignA, true
	case kind < 5:
		s.files, s.change = true, pruned
	default:
		s.files = true
	}
	if s.chance(35) {
		s.breaks, s.healthCheck, s.neverReturns = added|pruned, s.chance(70), s.chance(40)
	}
	s.guarded, s.percent = s.chance(50), 1+s.rand.IntN(8)
	if s.chance(20) {
		s.command.Window = time.Duration(1+s.rand.IntN(15)) * time.Minute
		s.plan = &rolloutplan.Plan{Hops: []rolloutplan.Hop{{End: 120}}}
	}
	return s
}

func (s *story) play() {
	s.lossy, s.before, s.inFlight = true, s.fault, s.sleepInFlight
	aborted := false
	for range 1 + s.rand.IntN(3) {
		aborted = s.record.Unfinished() && s.chance(30)
		var last *simRun
		if aborted {
			last = s.run(machine.Request{Abort: true}, false)
		} else if s.record.Unfinished() && s.chance(30) {
			last = s.run(machine.Request{Pools: s.command.Pools, To: s.command.To, HoldWorkers: s.command.HoldWorkers}, s.files)
		} else {
			last = s.run(s.command, s.files)
		}
		if last.killed && s.guarded {
			s.guardCloses()
		}
		for range s.rand.IntN(8) {
			s.step(false)
		}
		if last.succeeded() {
			break
		}
	}
	s.calm()
	if aborted || s.record.Aborting {
		// It may rightly refuse, as when somebody else's change is in the way.
		last := s.run(machine.Request{Abort: true, Overwrite: true}, false)
		if last.killed || last.err != nil && !errors.Is(last.err, gate.ErrRefused) {
			s.violate(finishesInTheEnd, "the abort: %v", last.err)
		}
	}
	last := s.run(s.command, s.files)
	if len(s.record.Lost) > 0 {
		s.command.AcceptLost = s.record.Lost
		last = s.run(s.command, s.files)
	}
	if !last.succeeded() || s.record.Unfinished() && s.record.Step != machine.Held {
		s.violate(finishesInTheEnd, "%s", last.result.Message)
	}
}

// calm ends the faults. What other people have applied or hold stays.
func (s *story) calm() {
	s.logf("== calm")
	if s.command.Window > 0 {
		s.command.Window, s.command.Reason = simTiming.Deadline, "the faults are over"
	}
	s.lossy, s.before, s.inFlight = false, nil, nil
	// The deadline spans resumptions, so one that is about to pass would end the run.
	if s.record.Deadline.Sub(s.clock) < time.Hour {
		s.clock = s.clock.Add(time.Hour)
	}
	s.breaks, s.dropped, s.refused, s.blocker, s.typo, s.refusal = 0, 0, false, false, false, ""
	s.away = false
	for _, pool := range s.pools {
		if pool.name == "master" && s.command.To != "" {
			s.moveByHand(pool, gate.Actor{}.Release(gate.Revision{}, ""))
		}
		if !pool.gate.PausedByGate {
			s.setPaused(pool, false)
		}
	}
	// The nodes that are leaving go, and their replacements come.
	for range leavingSteps {
		for _, pool := range s.pools {
			s.syncMachines(pool)
		}
	}
}

// guardCloses is what a deployed guard does about a Lease that has run out.
func (s *story) guardCloses() {
	s.undisturbed(func() {
		s.run(machine.Request{Actor: gate.Actor{Owner: gate.GuardOwner, Yields: true}, CloseOnly: true}, false)
	})
}

func (s *story) undisturbed(run func()) {
	was := s.nested
	s.nested = true
	run()
	s.nested = was
}

// takeOver lets a successor come and go while a run sleeps.
func (s *story) takeOver() {
	s.logf("fault: the run sleeps past its Lease")
	if s.guarded {
		s.guardCloses()
	} else {
		s.undisturbed(func() { s.run(s.command, s.files) })
	}
}

func (s *story) sleepInFlight(r *simRun) {
	if !s.nested && s.holder == r && !s.leaseDeleted && r.driver.state.Record.Unfinished() && s.chance(2*s.percent) {
		s.takeOver()
	}
}

func (s *story) fault(r *simRun) {
	if s.nested || !s.chance(s.percent) {
		return
	}
	pool := s.pools[s.rand.IntN(len(s.pools))]
	faults := [...]string{
		"sync", "sync", "SIGKILL", "signal", "takeover", "sleep", "namespace", "foreign edit", "foreign edit", "revert",
		"unpause", "pause", "hold", "force", "blocker", "refused", "dropped", "typo", "release refused", "heal", "heal", "heal",
		"join", "late join", "scale away", "scale away", "new pool", "controller away", "colleague",
	}
	fault := faults[s.rand.IntN(len(faults))]
	s.logf("fault: %s (%s)", fault, pool.name)
	switch fault {
	case "sync":
		s.step(false)
	case "SIGKILL":
		panic(sigkill{})
	case "signal":
		r.signal(errors.New("hangup signal received"))
	case "takeover":
		if s.holder == r {
			s.takeOver()
		}
	case "sleep":
		s.clock = s.clock.Add(10 * time.Minute)
	case "namespace":
		s.record, s.began, s.leaseDeleted, s.meddled = machine.Record{}, nil, true, true
	case "foreign edit":
		s.live, s.meddled = s.live^foreignA<<s.rand.IntN(2), true
	case "revert":
		s.live, s.meddled = s.live&^added, true
	case "unpause":
		s.setPaused(pool, false)
		pool.gate.PausedByGate, s.meddled = false, true
	case "pause":
		s.setPaused(pool, true)
		s.meddled = true
	case "hold":
		s.moveByHand(pool, gate.Actor{}.CloseByHand(gate.Detail{Reason: "freeze"}))
	case "force":
		s.moveByHand(pool, gate.Actor{}.Force(gate.Detail{Reason: "emergency"}, 5*time.Minute))
		s.meddled = true
	case "blocker":
		s.blocker = true
	case "refused":
		s.refused = true
	case "dropped":
		s.dropped, s.meddled = added, true
	case "typo":
		s.typo = true
	case "release refused":
		s.refusal = "the signature is missing"
	case "heal":
		s.blocker, s.refused, s.typo, s.refusal, s.away = false, false, false, "", false
	case "controller away":
		s.away = true
	case "colleague":
		// An edit in mid-abort is for the write itself to refuse.
		s.edited = s.edited || s.record.Unfinished() && s.live&newEdit != 0 && !r.request.Abort
	default:
		s.changeMachines(fault, pool)
	}
}

func (s *story) changeMachines(fault string, pool *simPool) {
	switch {
	case fault == "new pool" && s.pool("extra") == nil:
		s.makePool()
	case pool.name == "master" || pool.completed == unrendered:
	case fault == "join" || fault == "late join":
		s.join(pool, s.newName(pool), fault == "late join")
	case fault == "scale away" && len(pool.nodes) > 1:
		node := &pool.nodes[s.rand.IntN(len(pool.nodes))]
		if node.busy > 0 || node.current != node.desired || s.broken(node) || node.leaving > 0 {
			return
		}
		node.leaving = 1
		if s.record.Takers[node.name].State == machine.Healthy && (s.record.Canary.Passed || s.record.Canary.Node != node.name) {
			s.scaledAway = append(s.scaledAway, node.name)
		}
	}
}

// Replay a failure with: go test ./internal/control/rollout -run TestSimulation -seed N -v
func TestSimulation(t *testing.T) {
	if *oneSeed >= 0 {
		s := newStory(uint64(*oneSeed))
		s.tracing = true
		s.play()
		t.Log(s.log())
		require.Empty(t, s.violations)
		return
	}
	const shards = 4
	count := *seeds
	if testing.Short() {
		count /= 20
	}
	for shard := range uint64(shards) {
		t.Run(fmt.Sprint(shard), func(t *testing.T) {
			t.Parallel()
			failures := 0
			for seed := shard; seed < count && failures < 5; seed += shards {
				s := newStory(seed)
				s.play()
				if len(s.violations) > 0 {
					failures++
					t.Errorf("-seed %d: %s", seed, s.violations[0])
				}
			}
		})
	}
}

// withBug wraps the machine. tamper changes what it is told, and spoil what it plans.
func withBug(tamper func(*machine.State, *machine.Input), spoil func(machine.State, *machine.Plan)) func(*simulation) {
	return func(s *simulation) {
		s.next = func(state machine.State, input machine.Input) (machine.State, machine.Plan) {
			if tamper != nil {
				tamper(&state, &input)
			}
			state, plan := machine.Next(state, input)
			if spoil != nil {
				spoil(state, &plan)
			}
			return state, plan
		}
	}
}

// withNodes is a bug in what the machine is told of each node.
func withNodes(tamper func(*machine.Node)) func(*simulation) {
	return withBug(func(_ *machine.State, input *machine.Input) {
		for _, pool := range input.Cluster.Pools {
			for i := range pool.Nodes {
				tamper(&pool.Nodes[i])
			}
		}
	}, nil)
}

func TestEachInvariantCatchesABug(t *testing.T) {
	for name, bug := range map[string]struct {
		invariant string
		plant     func(*simulation)
	}{
		"a no-go counts as a go": {opensOnlyOnGo, withBug(func(_ *machine.State, input *machine.Input) {
			if input.Evaluation != nil && input.Evaluation.Report != nil {
				input.Evaluation.Report.Verdict = checks.Go
			}
		}, nil)},
		"a go never goes stale": {opensOnlyOnGo, withBug(nil, func(_ machine.State, plan *machine.Plan) {
			for i := range plan.Actions {
				plan.Actions[i].NotAfter = time.Time{}
			}
		})},
		"an abort takes any config for the way back": {opensOnlyOnGo, withBug(func(state *machine.State, input *machine.Input) {
			for i := range input.Cluster.Pools {
				if pool := &input.Cluster.Pools[i]; state.Record.Aborting {
					pool.Completed = pool.Target.Rendered
				}
			}
		}, nil)},
		"MCO's silence counts as success": {completeIsTrue, withBug(func(_ *machine.State, input *machine.Input) {
			for i := range input.Cluster.Pools {
				input.Cluster.Pools[i].Render.Missing = ""
			}
		}, nil)},
		"a signal leaves the gates as they are": {closesOnExit, withBug(nil, func(_ machine.State, plan *machine.Plan) {
			if plan.End != nil && plan.End.Err != nil {
				plan.Actions = nil
			}
		})},
		"guard leaves a dead run's gates open": {closesOnExit, withBug(nil, func(state machine.State, plan *machine.Plan) {
			if !state.Active() && state.Record.Takeovers > 0 {
				plan.Actions = slices.DeleteFunc(plan.Actions, func(action machine.Action) bool { return action.Kind == machine.Hold })
			}
		})},
		"the last hold is made under another name": {pausesAreDeclared, withBug(nil, func(_ machine.State, plan *machine.Plan) {
			for i, action := range plan.Actions {
				if plan.End != nil && action.Kind == machine.Hold {
					plan.Actions[i].Move = machine.Move{Verb: machine.CloseGate, Actor: gate.Actor{Owner: "cleanup"}}
				}
			}
		})},
		"a resumed run takes its files for applied": {finishesInTheEnd, withBug(nil, func(state machine.State, plan *machine.Plan) {
			if state.Record.Takeovers > 0 {
				plan.Actions = slices.DeleteFunc(plan.Actions, func(action machine.Action) bool { return action.Kind == machine.ApplyChange })
			}
		})},
		"the Lease is not proved before a write": {onlyHolderWrites, func(s *simulation) { s.unfenced = true }},
		"the window never ends": {keepsToWindow, withBug(func(_ *machine.State, input *machine.Input) {
			endless := *input.Request
			endless.WindowEnd = input.Now.Add(time.Hour)
			input.Request = &endless
		}, nil)},
		"the canary passes unseen": {harmIsBounded, withBug(func(state *machine.State, _ *machine.Input) {
			state.Record.Canary.Passed = state.Active()
		}, nil)},
		"a node that vanishes is forgotten": {harmIsBounded, withBug(func(state *machine.State, _ *machine.Input) {
			state.Record.Takers = nil
		}, nil)},
		"a resumed run forgets the lost": {harmIsBounded, withBug(func(state *machine.State, _ *machine.Input) {
			if !state.Active() {
				state.Record.Lost = nil
			}
		}, nil)},
		"a node that is scaled away counts as broken": {healthyMayLeave, withNodes(func(node *machine.Node) { node.Leaving = false })},
		"a machine that joins is taken for a revert": {opensOnlyOnGo, func(s *simulation) {
			s.next = func(state machine.State, input machine.Input) (machine.State, machine.Plan) {
				ran := state.Record.Ran
				if !state.Active() || state.Record.Ran["worker"] == "" {
					return machine.Next(state, input)
				}
				state.Record.Ran = maps.Clone(ran)
				state.Record.Ran["worker"] = input.Cluster.Pool("worker").Completed
				state, plan := machine.Next(state, input)
				state.Record.Ran = ran
				return state, plan
			}
		}},
		"a new pool is overlooked": {newPoolIsHeld, withBug(func(state *machine.State, _ *machine.Input) {
			if state.Active() {
				state.Record.Others = []string{"extra"}
			}
		}, nil)},
		"a removal is not looked for": {completeIsTrue, withBug(func(_ *machine.State, input *machine.Input) {
			for i := range input.Cluster.Pools {
				if render := &input.Cluster.Pools[i].Render; strings.Contains(render.Missing, "has the mirrors") {
					render.Missing = ""
				}
			}
		}, nil)},
		"a resume goes by its own flags": {keepsItsRules, withBug(func(state *machine.State, _ *machine.Input) {
			if !state.Active() {
				state.Record.Judging = nil
			}
		}, nil)},
		"a resumed window counts anew": {keepsToWindow, withBug(func(state *machine.State, _ *machine.Input) {
			if !state.Active() {
				state.Record.Window = 0
			}
		}, nil)},
		"a post-flight's no-go ends the rollout": {keepsItsRecord, withBug(func(_ *machine.State, input *machine.Input) {
			if evaluation := input.Evaluation; evaluation != nil && evaluation.Report != nil && evaluation.Report.Phase == checks.Post {
				input.Evaluation = &machine.Evaluation{Report: &checks.Report{Verdict: checks.Go}, At: evaluation.At}
			}
		}, nil)},
		"an abort does not look at the objects": {sparesOthersEdits, withBug(func(_ *machine.State, input *machine.Input) {
			blind := *input.Request
			blind.Edits, input.Request = nil, &blind
		}, nil)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(10_000) {
				s := newStory(seed)
				bug.plant(s.simulation)
				s.play()
				if slices.ContainsFunc(s.violations, func(violation string) bool { return strings.HasPrefix(violation, bug.invariant) }) {
					t.Logf("caught by seed %d", seed)
					return
				}
			}
			t.Errorf("no seed breaks %q", bug.invariant)
		})
	}
}
