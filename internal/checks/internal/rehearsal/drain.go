package rehearsal

import (
	"slices"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/rolloutplan"
)

// reloadSeconds is how long a node is out for a change that needs no reboot.
const reloadSeconds = 30

// progress is how far MCO has come.
type progress struct {
	// started and busy count, for each pool queue, the nodes whose update has begun and those still updating.
	started, busy []int
	// held lists the pods that a drain has yet to evict.
	held []*model.Pod
}

func newProgress(m *model.Model) progress {
	return progress{started: make([]int, len(m.Queues)), busy: make([]int, len(m.Queues))}
}

// startNodes begins updates until each pool is at maxUnavailable. The next node starts as soon as any one is back.
func (sim *simulation) startNodes() (some bool) {
	for i, queue := range sim.model.Queues {
		// An upgrade that another tool starts rolls every pool at once, which the worst case covers.
		if queue.AfterControlPlane && !sim.strategy.WorstCase() && sim.controlPlaneRolls() {
			continue
		}
		for sim.progress.started[i] < len(queue.Nodes) && (sim.progress.busy[i] < queue.Width || sim.progress.started[i] < queue.Underway) {
			n := queue.Nodes[sim.progress.started[i]]
			update := &model.NodeUpdate{Node: n, NodePlan: rolloutplan.NodePlan{Name: n.Name, Batch: sim.progress.started[i]/queue.Width + 1, Start: sim.clock.now}}
			sim.progress.started[i]++
			sim.progress.busy[i]++
			sim.state.Updates[n.Index] = update
			sim.cordon(update)
			some = true
		}
	}
	return some
}

func (sim *simulation) controlPlaneRolls() bool {
	return slices.ContainsFunc(sim.model.Queues, func(queue *model.PoolQueue) bool {
		return queue.ControlPlane && (sim.progress.busy[queue.Index] > 0 || sim.progress.started[queue.Index] < len(queue.Nodes))
	})
}

// cordon begins a node's drain, and lists the pods to evict. A pod that lands on the node later stays through the reboot.
func (sim *simulation) cordon(update *model.NodeUpdate) {
	n := update.Node.Index
	sim.state.Cordoned.Put(n, true)
	sim.scheduler.NodeCordoned(n)
	for _, subject := range sim.fixed[update.Node] {
		sim.evictions.Bypass(subject)
	}
	update.Remaining = 1
	for _, pod := range sim.state.PodsOn[n] {
		if !pod.Info.SkipsDrain && sim.state.Up.Has(n) && !sim.model.Undrained && !sim.undrained {
			pod.Update = update
			update.Remaining++
			sim.progress.held = append(sim.progress.held, pod)
		}
	}
	sim.release(update)
}

// release counts one pod of a drain as gone. After the last, the node reboots or reloads.
func (sim *simulation) release(update *model.NodeUpdate) {
	update.Remaining--
	if update.Remaining > 0 {
		return
	}
	update.Drained = sim.clock.now
	if !update.Node.Queue.Reboot {
		sim.clock.after(reloadSeconds, event{update: update})
		return
	}
	// The node stays Ready for a moment, so a pod that tolerates the cordon can take what the drain has freed.
	sim.clock.after(1, event{update: update, gone: true})
}

// takeDown begins a node's reboot.
func (sim *simulation) takeDown(update *model.NodeUpdate) {
	sim.state.Up.Put(update.Node.Index, false)
	for _, pod := range sim.state.PodsOn[update.Node.Index] {
		if pod.State == model.PodReady {
			sim.setReady(pod, false)
		}
	}
	sim.clock.after(sim.strategy.Duration(max(0, sim.model.RebootSeconds(update.Node)-1)), event{update: update})
}

// bringBack ends a node's update: it is Ready and uncordoned again.
func (sim *simulation) bringBack(update *model.NodeUpdate) {
	n := update.Node.Index
	update.End = sim.clock.now
	sim.progress.busy[update.Node.Queue.Index]--
	sim.state.Up.Put(n, true)
	sim.state.Cordoned.Put(n, false)
	sim.scheduler.NodeReturned(n)
	for _, pod := range sim.state.PodsOn[n] {
		if pod.State == model.PodUnready {
			sim.start(pod)
			sim.recorder.recordBinding(pod)
		}
	}
	for _, pod := range update.Bound {
		sim.state.Current[pod.Info.Index] = &model.Pod{Info: pod.Info, Class: pod.Class, Workload: pod.Workload, Budgets: pod.Budgets, NeverReady: pod.NeverReady}
		sim.evictions.CountPod(sim.state.Current[pod.Info.Index], 1)
		sim.quotas.charge(pod, 1)
		sim.Bind(sim.state.Current[pod.Info.Index], n)
	}
}

// evictAll asks once to evict each pod that a drain still holds.
func (sim *simulation) evictAll() (some bool) {
	asking := sim.progress.held
	sim.progress.held = asking[:0]
	sim.strategy.Order(asking)
	for _, pod := range asking {
		switch sim.evictions.Ask(pod) {
		case eviction.Wait:
			sim.progress.held = append(sim.progress.held, pod)
			continue
		case eviction.Refused:
			sim.recordStall(pod)
		}
		sim.evict(pod)
		some = true
	}
	return some
}

func (sim *simulation) evict(pod *model.Pod) {
	if pod.Active() {
		if pod.Info.Owner.Replaces == model.ReplaceWithNode {
			pod.Update.Bound = append(pod.Update.Bound, pod)
		}
		sim.terminate(pod)
		return
	}
	sim.recorder.recordLeftover(pod)
	if pod.State == model.PodCompleted || pod.Original && pod.Info.Health == model.Stuck {
		sim.deletePod(pod)
	}
}

// breakDeadlock runs when nothing more can happen. It records why the earliest waiting node stalls, and goes on as
// if that had been fixed. It reports false when no node waits.
func (sim *simulation) breakDeadlock() bool {
	if len(sim.progress.held) == 0 {
		return false
	}
	stalled := slices.MinFunc(sim.progress.held, func(a, b *model.Pod) int { return a.Update.Precedence(b.Update) }).Update
	here := slices.DeleteFunc(slices.Clone(sim.progress.held), func(pod *model.Pod) bool { return pod.Update != stalled })
	slices.SortFunc(here, func(a, b *model.Pod) int { return a.Info.Index - b.Info.Index })
	var subjects []cluster.Ref
	for _, pod := range here {
		subjects = append(subjects, sim.recordStall(pod))
	}
	for _, subject := range subjects {
		sim.evictions.Bypass(subject)
	}
	sim.deadlocks[stalled.Node] = append(sim.deadlocks[stalled.Node], subjects...)
	return true
}
