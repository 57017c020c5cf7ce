package rollout

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/webhook"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/rolloutplan"
)

// simNodeTime is what the machine expects of a node: a minute to drain, and the reboot.
const simNodeTime = 90 * time.Second

var simSettings = checks.Settings{RebootGrace: time.Hour, RebootTime: simNodeTime - time.Minute}

var simTiming = Timing{
	Poll: 30 * time.Second, CheckInterval: 2 * time.Minute, Settle: 2 * time.Minute, RenderQuiet: 30 * time.Second,
	RenderTimeout: 3 * time.Minute, Deadline: 2 * time.Hour,
}

type nextFunc = func(machine.State, machine.Input) (machine.State, machine.Plan)

// simulation runs the real driver and machine in a world, and holds them to the invariants.
type simulation struct {
	*world
	watchdog
	// next and early are the machine's, or those with a bug.
	next, early nextFunc
	unfenced    bool
	// before, if set, is called before each operation of a run. It may do anything to the world or the run.
	before func(*simRun)
	// inFlight, if set, is called between a write's proof of the Lease and the write itself.
	inFlight func(*simRun)
	// lossy makes some writes fail, before or after they land, and lets the controllers lag.
	lossy bool
	// killsAtWrites kills a run as soon as a write of its has landed.
	killsAtWrites bool
	// plan is what the rehearsal says.
	plan *rolloutplan.Plan

	violations []string
	tracing    bool
	trace      []string
}

func newSimulation(seed uint64) *simulation {
	s := &simulation{world: newWorld(seed), next: machine.Next, early: machine.Early}
	s.onChoice = s.checkChoice
	return s
}

func (s *simulation) violate(invariant, format string, args ...any) {
	s.violations = append(s.violations, invariant+": "+fmt.Sprintf(format, args...))
	s.logf("VIOLATION %s", s.violations[len(s.violations)-1])
}

func (s *simulation) logf(format string, args ...any) {
	if s.tracing {
		s.trace = append(s.trace, fmt.Sprintf(format, args...))
	}
}

func (s *simulation) log() string { return strings.Join(s.trace, "\n") }

// simRun is one process, and its environment.
type simRun struct {
	*simulation
	request  machine.Request
	signal   context.CancelCauseFunc
	driver   *driver
	result   *Result
	err      error
	killed   bool
	messages []webhook.Message

	operations, failures int
	judging              machine.Judging
	lastSeen             *machine.Cluster
	// passed is the last evaluation, if that was a go, and passedUpgrade says that it was of the upgrade.
	passed        *machine.Evaluation
	passedUpgrade bool
	wrote         []string
	// lacking and keeping say, as of the last observation, that some node lacks the change, and that some node has it.
	lacking, keeping bool
}

// sigkill is thrown to end a run on the spot.
type sigkill struct{}

// run runs a command. With files, it applies the change.
func (s *simulation) run(request machine.Request, files bool) (r *simRun) {
	if request.Owner == "" {
		request.Owner = machine.DefaultOwner
	}
	if files {
		request.Change = s.preview()
	}
	if s.holder != nil {
		request.DeadRun = "run " + s.clock.Format(time.TimeOnly)
		s.clock = s.clock.Add(time.Minute)
	}
	request.WindowEnd = s.clock.Add(request.Window)
	if s.edited && request.Abort {
		request.Edits = []machine.Edit{{Object: machine.RefOf(objects[newEdit]), By: "kubectl-edit"}}
	}
	s.noteStart(&request)
	s.logf("== run: pools %v to %q abort %t close-only %t", request.Pools, request.To, request.Abort, request.CloseOnly)
	ctx, signal := context.WithCancelCause(context.Background())
	defer signal(nil)
	r = &simRun{simulation: s, request: request, signal: signal, result: &Result{Result: &gate.Result{}}}
	s.holder, s.leaseDeleted = r, false
	r.driver = newDriver(r, &r.request, simTiming, s.record, r.result, s.logf)
	r.driver.next, r.driver.early = s.next, s.early
	r.driver.notify = func(message webhook.Message) { r.messages = append(r.messages, message) }
	defer func() {
		if thrown := recover(); thrown != nil {
			if thrown != (sigkill{}) {
				panic(thrown)
			}
			r.killed = true
		}
	}()
	r.err = r.driver.run(ctx)
	s.logf("== ended: %s (%v)", r.result.Message, r.err)
	if s.holder == r {
		s.holder = nil
		r.checkEnd()
	}
	return r
}

func (s *simulation) preview() machine.Change {
	previewed := machine.Change{Digest: "digest"}
	for _, part := range []struct {
		config
		was *unstructured.Unstructured
	}{{added, nil}, {newEdit, objects[oldEdit]}, {pruned, allMirrors}} {
		if s.change&part.config == 0 {
			continue
		}
		previewed.Apply, previewed.Objects = append(previewed.Apply, change.Manifest{Unstructured: objects[part.config]}), append(previewed.Objects, objects[part.config])
		if s.live&part.config == 0 {
			previewed.Priors = append(previewed.Priors, machine.Prior{Object: machine.RefOf(objects[part.config]), Content: part.was})
		}
	}
	for _, pool := range s.pools {
		if pool.selects&s.change != 0 {
			previewed.Reached = append(previewed.Reached, pool.name)
		}
		if pool.selects&s.change&^s.live != 0 {
			previewed.Altered = append(previewed.Altered, pool.name)
		}
	}
	return previewed
}

func (r *simRun) succeeded() bool {
	return !r.killed && r.err == nil && (r.result.Report == nil || r.result.Report.Verdict == checks.Go)
}

// begin comes before each operation.
func (r *simRun) begin(ctx context.Context) error {
	const endless = 5000
	r.operations++
	if r.operations > endless {
		r.violate(finishesInTheEnd, "the run does not end")
		panic(sigkill{})
	}
	if r.before != nil {
		r.before(r)
	}
	return ctx.Err()
}

// commit makes a write, unless it is lost on the way there. Its answer may be lost on the way back.
func (r *simRun) commit(write func()) error {
	fails := r.lossy && r.failures < 3 && r.chance(4)
	if fails {
		r.failures++
	}
	if fails && r.chance(50) {
		return syscall.ECONNRESET
	}
	// With the Lease deleted, a run cannot know of a successor, and may still close gates.
	if r.holder != r && !r.leaseDeleted {
		r.violate(onlyHolderWrites, "a superseded run has written")
	}
	write()
	if r.killsAtWrites {
		panic(sigkill{})
	}
	if fails {
		return syscall.ECONNRESET
	}
	return nil
}

func (r *simRun) now() time.Time             { return r.clock }
func (r *simRun) settings() *checks.Settings { return &simSettings }

func (r *simRun) useFlags(_ context.Context, judging *machine.Judging) { r.judging = *judging }

func (r *simRun) wait(ctx context.Context, longest time.Duration) error {
	if pool := r.pool("extra"); pool != nil && r.driver.state.Active() && r.failures == 0 && r.lastSeen.Pool(pool.name) != nil && !r.lastSeen.Pool(pool.name).Gate.Paused {
		pool.seenBy = r
	}
	r.clock = r.clock.Add(longest)
	r.step(!r.lossy)
	return r.begin(ctx)
}

func (r *simRun) observe(ctx context.Context, query machine.Query) (*machine.Cluster, error) {
	if err := r.begin(ctx); err != nil {
		return nil, err
	}
	r.lacking, r.keeping = false, false
	for _, pool := range r.pools {
		for _, node := range pool.nodes {
			r.lacking = r.lacking || node.current&r.change != pool.selects&r.change && !pool.leftToOthers(r)
			taken := (node.current | node.desired) & r.applied()
			r.keeping = r.keeping || taken != 0 && slices.Contains(r.driver.state.Record.Pools, pool.name)
		}
	}
	r.lastSeen = r.world.observe(query)
	return r.lastSeen, nil
}

// leftToOthers reports whether a pool was made when the run had nothing left to check.
func (p *simPool) leftToOthers(r *simRun) bool {
	return p.inherits != "" && !slices.Contains(r.driver.state.Record.Pools, p.name)
}

// applied is what the rollout on record has changed.
func (r *simRun) applied() (parts config) {
	if bulk := r.driver.state.Record.Bulk; bulk != nil {
		for _, prior := range bulk.Priors {
			parts |= map[*unstructured.Unstructured]config{nil: added, objects[oldEdit]: newEdit, allMirrors: pruned}[prior.Content]
		}
	}
	return parts
}

func (r *simRun) evaluate(ctx context.Context, request checks.Request) *machine.Evaluation {
	_ = r.begin(ctx) // The driver notices the signal itself.
	r.driver.holdEarly(ctx, r.world.observe(machine.Query{}))
	r.checkRules()
	r.passed = nil
	if r.typo {
		return &machine.Evaluation{Err: errors.New("the policy does not parse"), At: r.clock}
	}
	result := checks.Result{ID: "nodes", Status: checks.StatusPass}
	revisions := make(map[string]gate.Revision, len(r.pools))
	for _, pool := range r.pools {
		revisions[pool.name] = pool.revision()
		for i := range pool.nodes {
			if node := &pool.nodes[i]; r.broken(node) {
				result.Findings = append(result.Findings, checks.Finding{ID: node.name, Severity: checks.Block, Node: node.name})
			}
		}
	}
	evaluation := &machine.Evaluation{Report: &checks.Report{Scope: request.Scope, Verdict: checks.Go, Plan: r.plan}, Revisions: revisions, At: r.clock}
	if r.blocker || len(result.Findings) > 0 {
		evaluation.Report.Verdict, result.Status = checks.NoGo, checks.StatusBlock
	} else {
		r.passed, r.passedUpgrade = evaluation, request.Scope.To != ""
	}
	evaluation.Report.Checks = []checks.Result{result}
	return evaluation
}

func (r *simRun) renewLease(context.Context) error {
	switch {
	case r.unfenced:
	case r.leaseDeleted:
		return kube.ErrLeaseDeleted
	case r.holder != r:
		return kube.ErrLeaseLost
	}
	return nil
}

func (r *simRun) save(ctx context.Context, record *machine.Record, fence func() error) error {
	if err := r.begin(ctx); err != nil {
		return err
	}
	if err := fence(); err != nil {
		return err
	}
	return r.commit(func() {
		r.noteRecord(record)
		for _, pool := range r.pools {
			if ran, known := record.Ran[pool.name]; known && r.record.Ran[pool.name] != ran {
				pool.completedBefore = configNamed[ran]
			}
		}
		r.record = *record
		if !record.Unfinished() {
			r.record = machine.Record{}
		}
	})
}

func (r *simRun) moveGate(ctx context.Context, seen gate.Gate, move gate.Move) (gate.Gate, bool, error) {
	if err := r.begin(ctx); err != nil {
		return seen, false, err
	}
	for {
		stored, before := r.gateOf(seen.Object)
		if stored == nil {
			return before, false, nil
		}
		version := stored.resourceVersion
		after, err := move(before)
		if err != nil || after == before {
			return after, false, err
		}
		if r.inFlight != nil && before.IsPool() && after.State == gate.Open {
			r.inFlight(r)
		}
		if stored.resourceVersion != version {
			continue
		}
		return after, true, r.commit(func() {
			r.logf("gate of %s: %s, paused %t (%s)", after.Object.Name, after.State, after.Paused, after.Reason)
			r.checkMove(before, after)
			stored.Gate, r.wrote = after, append(r.wrote, seen.Object.Name)
			stored.resourceVersion++
		})
	}
}

func (r *simRun) write(_ context.Context, action *machine.Action, record *machine.Record) error {
	changesNothing := action.Kind == machine.Cleanup || action.Kind == machine.ApplyChange && len(r.request.Change.Priors) == 0
	if changesNothing && r.killsAtWrites {
		return nil
	}
	return r.commit(func() {
		r.logf("%s %s", action.Kind, action.Node)
		switch action.Kind {
		case machine.ApplyChange:
			for _, manifest := range r.request.Change.Apply {
				r.live = r.live.with(manifest.Unstructured)
			}
		case machine.RevertChange:
			if r.edited && !r.request.Overwrite && r.request.Abort {
				r.violate(sparesOthersEdits, "the objects were restored")
			}
			r.edited = false
			for _, prior := range record.Bulk.Priors {
				if prior.Content == nil {
					r.live &^= added
				} else {
					r.live = r.live.with(prior.Content)
				}
			}
		case machine.RequestUpgrade:
			if (!r.hasFreshGo() || !r.passedUpgrade) && r.version.ForcedUntil.IsZero() {
				r.violate(opensOnlyOnGo, "the upgrade was requested")
			}
			r.wanted = record.To
		case machine.WithdrawUpgrade:
			r.wanted = ""
		case machine.UpdateNode:
			r.updateNode(action)
		}
	})
}

func (r *simRun) updateNode(action *machine.Action) {
	pool, node := r.node(action.Node)
	if node == nil {
		return
	}
	r.checkWindow(action.Node)
	if !r.hasFreshGo() || r.passed.Revisions[strings.Split(action.Revision.Rendered, "-")[1]] != action.Revision {
		r.violate(opensOnlyOnGo, "%s was given %s", action.Node, action.Revision.Rendered)
	}
	r.choose(pool, node, configNamed[action.Revision.Rendered])
}
