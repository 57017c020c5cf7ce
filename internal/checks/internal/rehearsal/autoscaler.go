package rehearsal

import (
	"maps"
	"slices"

	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/checks/internal/rehearsal/scheduler"
)

const mayAddNode = "the cluster's autoscaler may add a node"

// scaledUp is what the rollout comes to with the nodes that the autoscaler may add.
type scaledUp struct {
	outcomes []outcome
	// waiting counts, for each workload, the simulations that leave a pod of it without a node.
	waiting map[cluster.Ref]int
	// takers holds the MachineSets whose new nodes take a workload's pods, and those of any under the zero Ref.
	takers map[cluster.Ref]map[string]bool
	// unsure is set when a MachineSet used every node that was rehearsed, and could have more.
	unsure bool
}

// weighAutoscaler puts in doubt each stall and each stranded pod that a new node would cure: the provider may have none to give.
func weighAutoscaler(m *model.Model, outcomes []outcome, evictions []*Eviction) {
	type open struct {
		*model.Obstacle
		stall    *Stall
		workload cluster.Ref
		priority int32
	}
	var all []open
	for _, run := range outcomes {
		for _, stall := range run.stalls {
			all = append(all, open{&stall.Obstacle, stall, m.Snapshot.Workload(stall.Pod), ptr.Deref(stall.Pod.Spec.Priority, 0)})
		}
	}
	for _, e := range evictions {
		all = append(all, open{e.Obstacle, nil, e.Workload, ptr.Deref(e.Pod.Spec.Priority, 0)})
	}
	all = slices.DeleteFunc(all, func(o open) bool { return o.Obstacle == nil || !o.WantsNode || o.Doubt != "" })
	if len(all) == 0 {
		return
	}
	autoscaler := m.Autoscaler()
	if autoscaler == nil {
		return
	}
	var trial *scaledUp
	if !autoscaler.Opaque && len(autoscaler.Groups) > 0 {
		trial = scaleUp(m.Pass, autoscaler)
	}
	for _, o := range all {
		switch {
		case !o.WantsNode:
			// Replicas share an obstacle, and it has been weighed.
		case !autoscaler.Opaque && int64(o.priority) < autoscaler.LowestPriority:
			o.Why += ". The autoscaler adds no node for a pod of its priority"
		case !autoscaler.Opaque && len(autoscaler.Groups) == 0:
			o.Why += ". The autoscaler has no MachineSet that it may grow"
		case trial == nil || trial.unsure:
			o.Doubt = mayAddNode
		case o.stall != nil && timesStalled(trial.outcomes, o.stall.Subject) < len(trial.outcomes), o.stall == nil && trial.waiting[o.workload] < len(trial.outcomes):
			o.Doubt = trial.cure(o.workload)
		default:
			o.Why += ". The nodes that the autoscaler may add do not change that"
		}
		o.WantsNode, o.TooBig = false, o.TooBig && o.Doubt == ""
	}
}

// scaleUp simulates the rollout with the spare nodes. It returns nil when time runs out.
func scaleUp(pass *checks.Pass, autoscaler *model.Autoscaler) *scaledUp {
	// A fresh Pass keeps the gaps from being recorded twice.
	m := model.New(&checks.Pass{Context: pass.Context, Snapshot: pass.Snapshot, Scope: pass.Scope, Settings: pass.Settings, Baseline: pass.Baseline, Prediction: pass.Prediction})
	groupOf := m.AddSpares(autoscaler)
	hooks, trial := populate(m), &scaledUp{waiting: map[cluster.Ref]int{}, takers: map[cluster.Ref]map[string]bool{}}
	for number := range min(confirmingSimulations, max(scheduler.FixedStrategies, trialBudget/(len(m.Pods)+1))) {
		sim := newSimulation(m, hooks, scheduler.NewStrategy(number), setup{unexplained: true})
		if sim.run(pass.Context) != nil {
			return nil
		}
		trial.add(sim, groupOf)
	}
	return trial
}

func (t *scaledUp) add(sim *simulation, groupOf map[*model.Node]*model.NodeGroup) {
	t.outcomes = append(t.outcomes, sim.outcome)
	waiting, idle := map[cluster.Ref]bool{}, map[*model.NodeGroup]bool{}
	for _, pod := range sim.state.Current {
		workload := pod.Workload.Ref
		if pod.State == model.PodPending && !waiting[workload] {
			waiting[workload] = true
			t.waiting[workload]++
		}
		if group := groupOf[pod.Node]; group != nil {
			for _, key := range []cluster.Ref{workload, {}} {
				if t.takers[key] == nil {
					t.takers[key] = map[string]bool{}
				}
				t.takers[key][group.Name] = true
			}
		}
	}
	for n, group := range groupOf {
		idle[group] = idle[group] || len(sim.state.PodsOn[n.Index]) == 0
	}
	for group, hasIdle := range idle {
		t.unsure = t.unsure || !hasIdle && group.Unrehearsed()
	}
}

// cure names the MachineSets that take a workload's pods, or else those that make room for them.
func (t *scaledUp) cure(workload cluster.Ref) string {
	for _, key := range []cluster.Ref{workload, {}} {
		if names := slices.Sorted(maps.Keys(t.takers[key])); len(names) > 0 {
			return "the autoscaler can cure that with a new node of MachineSet " + checks.List(names) + ", if the provider has one"
		}
	}
	return mayAddNode
}
