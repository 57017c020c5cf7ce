package rollout

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
)

var update = flag.Bool("update", false, "rewrite the traces in testdata")

const traceLegend = `#
# Each paragraph is one call of machine.Next, with its time and step. Calls in which nothing happens are left out.
#   sees, gets    its input: a pool that differs from the last call, and the verdict of the checks
#   saves, does   its output: the nodes that go on record, and the actions for the driver
#   says, ends    what the user reads
# To rewrite this file: go test ./internal/control/rollout -run TestTraces -update
`

func TestTraces(t *testing.T) {
	for name, script := range map[string]struct {
		about string
		play  func(*tracer)
	}{
		"plain": {"A change reaches three workers. The first is checked by itself, and the others follow through an open gate.", func(s *tracer) {
			s.command("--pool worker -f change.yaml", rollWorkers, true)
		}},
		"canary-lost": {"The canary never returns from its reboot, and a health check deletes it. No other node gets the change.", func(s *tracer) {
			s.breaks, s.healthCheck, s.neverReturns = added, true, true
			s.command("--pool worker -f change.yaml --canary --soak 1m", machine.Request{Pools: []string{"worker"}, Canary: true, Soak: time.Minute}, true)
		}},
		"abort": {"A signal ends the run once the first node has begun. An abort restores the objects, and takes that node back.", func(s *tracer) {
			s.once(nodeHasStarted, hangUp)
			s.command("--pool worker -f change.yaml", rollWorkers, true)
			s.command("--abort", abort, false)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := scripted(t)
			trace := newTracer(s)
			script.play(trace)
			path, text := "testdata/traces/"+name+".txt", "# "+script.about+"\n"+traceLegend+trace.text.String()
			if *update {
				require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
			}
			want, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, string(want), text)
		})
	}
}

// tracer writes down what the machine is told, and what it plans.
type tracer struct {
	*simulation
	text  strings.Builder
	start time.Time
	// configs gives the two rendered configs names that a reader can tell apart, and seen is the last line on the pool.
	configs *strings.Replacer
	seen    string
}

func newTracer(s *simulation) *tracer {
	workers := s.pool("worker")
	t := &tracer{simulation: s, start: s.clock, configs: strings.NewReplacer(workers.nameOf(oldEdit), "OLD", workers.nameOf(ours), "NEW")}
	s.next = func(state machine.State, input machine.Input) (machine.State, machine.Plan) {
		next, plan := machine.Next(state, input)
		t.call(&state, &next, &input, &plan)
		return next, plan
	}
	return t
}

func (t *tracer) command(flags string, request machine.Request, files bool) {
	fmt.Fprintf(&t.text, "\n$ flightgate rollout %s\n", flags)
	t.seen = ""
	t.run(request, files)
}

func (t *tracer) call(before, after *machine.State, input *machine.Input, plan *machine.Plan) {
	var lines strings.Builder
	add := func(verb, text string) { fmt.Fprintf(&lines, "  %-5s  %s\n", verb, t.configs.Replace(text)) }
	if pool := describePool(input.Cluster.Pool("worker")); pool != t.seen {
		t.seen = pool
		add("sees", pool)
	}
	if input.Evaluation != nil {
		add("gets", string(input.Evaluation.Report.Verdict))
	}
	if input.Interrupt != nil {
		add("gets", input.Interrupt.Error())
	}
	if nodes := describeTakers(&after.Record); nodes != "" && nodes != describeTakers(&before.Record) {
		add("saves", nodes)
	}
	for _, action := range plan.Actions {
		add("does", describeAction(action))
	}
	for _, line := range plan.Log {
		// The heading shows the step, and "sees" the progress.
		if !strings.HasPrefix(line, "step ") && !strings.HasPrefix(line, "worker: ") {
			add("says", line)
		}
	}
	if plan.End != nil {
		add("ends", plan.End.Message)
	}
	step := string(before.Step())
	if after.Step() != before.Step() {
		step += " -> " + string(after.Step())
	} else if lines.Len() == 0 {
		return
	}
	fmt.Fprintf(&t.text, "\n%s  %s\n%s", time.Time{}.Add(input.Now.Sub(t.start)).Format("04:05"), step, &lines)
}

func describePool(pool *machine.Pool) string {
	var nodes []string
	for _, node := range pool.Nodes {
		text := node.Name + " on " + node.Current
		if node.Updating() {
			text = node.Name + " going to " + node.Desired
		}
		if !node.Ready {
			text += " (down)"
		}
		nodes = append(nodes, text)
	}
	return fmt.Sprintf("gate %s, target %s: %s", pool.Gate.State, pool.Target.Rendered, strings.Join(nodes, ", "))
}

func describeTakers(record *machine.Record) string {
	var nodes []string
	for name, taker := range record.Takers {
		nodes = append(nodes, name+" "+strings.Replace(string(taker.State), string(machine.Exposed), "may be chosen", 1))
	}
	for _, name := range record.Lost {
		nodes = append(nodes, name+" lost")
	}
	slices.Sort(nodes)
	return strings.Join(nodes, ", ")
}

func describeAction(action machine.Action) string {
	switch action.Kind {
	case machine.Hold, machine.Open, machine.Restore:
		text := fmt.Sprintf("%s the gate of %s", action.Kind, action.Gate)
		if action.Move.If != "" {
			text += ", " + string(action.Move.If)
		}
		return strings.TrimSuffix(text+": "+action.Move.Detail.Reason, ": ")
	case machine.Evaluate:
		return fmt.Sprintf("run the %s-flight checks", action.Check.Scope.Phase)
	case machine.UpdateNode:
		return fmt.Sprintf("give %s to %s", action.Revision.Rendered, action.Node)
	}
	return string(action.Kind)
}

func TestAPlanIsPlainData(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var walk func(path string, of reflect.Type)
	walk = func(path string, of reflect.Type) {
		if seen[of] {
			return
		}
		seen[of] = true
		switch of.Kind() {
		case reflect.Func, reflect.Chan:
			t.Errorf("%s is a %s", path, of.Kind())
		case reflect.Pointer, reflect.Slice, reflect.Map:
			walk(path, of.Elem())
		case reflect.Struct:
			for field := range of.Fields() {
				// Only the runner fills this in.
				if of != reflect.TypeFor[checks.Request]() || field.IsExported() {
					walk(path+"."+field.Name, field.Type)
				}
			}
		}
	}
	walk("Plan", reflect.TypeFor[machine.Plan]())
	require.True(t, seen[reflect.TypeFor[gate.Detail]()], "the walk reaches the moves")
}

// A step that changed its earlier state would answer the second call otherwise.
func TestNextChangesNoState(t *testing.T) {
	for seed := range uint64(200) {
		s := newStory(seed)
		s.next = func(state machine.State, input machine.Input) (machine.State, machine.Plan) {
			first, firstPlan := machine.Next(state, input)
			second, secondPlan := machine.Next(state, input)
			require.True(t, reflect.DeepEqual(first, second) && reflect.DeepEqual(firstPlan, secondPlan), "-seed %d, at step %s", seed, state.Step())
			return second, secondPlan
		}
		s.play()
	}
}
