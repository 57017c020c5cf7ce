package rehearsal

import (
	"slices"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// startupSeconds is how long a pod is taken to need from its placement until it is ready.
const startupSeconds = 15

// loadPods puts the cluster in its state at the capture.
func (sim *simulation) loadPods() {
	pods := make([]model.Pod, len(sim.model.Pods))
	for i, info := range sim.model.Pods {
		pod := &pods[i]
		*pod = model.Pod{
			Info: info, Class: info.Class, Workload: info.Owner.Workload, Budgets: info.Class.Budgets,
			Original: true, NeverReady: info.Health == model.Broken,
		}
		sim.state.Current[i] = pod
		if info.Health != model.Missing {
			sim.loadPod(pod)
		}
	}
	if sim.recorder.detailed {
		sim.noteBlockingBudgets()
	}
	blocked := map[*model.Pod]bool{}
	for _, pod := range sim.state.Current {
		switch {
		case pod.Info.Health == model.Missing:
			pod.NeverReady = pod.Info.ReplacementFails == model.Certain
			sim.create(pod)
		// The pod has been Pending for long although it fits in the model, so something that is not modelled blocks it.
		case pod.Info.Health == model.Unscheduled && sim.scheduler.FitsSomewhere(pod):
			pod.NeverReady, blocked[pod] = true, true
		}
	}
	sim.scheduler.Dequeue(func(pod *model.Pod) bool { return blocked[pod] })
}

func (sim *simulation) loadPod(pod *model.Pod) {
	info := pod.Info
	sim.evictions.CountPod(pod, 1)
	if info.Node != nil {
		pod.Node = info.Node
		sim.state.PodsOn[info.Node.Index] = append(sim.state.PodsOn[info.Node.Index], pod)
	}
	if cluster.PodFinished(info.Pod) || info.Node == nil && info.DeletionTimestamp != nil {
		pod.State, pod.Replaced = model.PodCompleted, true
		return
	}
	if info.Health != model.Stuck {
		sim.quotas.charge(pod, 1)
	}
	switch {
	case info.Node == nil:
		pod.State = model.PodPending
		sim.scheduler.Enqueue(pod)
	case info.DeletionTimestamp != nil:
		scaledDown := info.Owner.StatefulSet != nil && info.Ordinal >= info.Owner.Wanted
		pod.State = model.PodTerminating
		pod.Replaced = info.Owner.Replaces == model.ReplaceAtOnce || scaledDown
		sim.scheduler.LoadTerminating(pod)
		if info.Health == model.Terminating && (sim.state.Up.Has(info.Node.Index) || info.Node.Returning) {
			left := int(info.DeletionTimestamp.Sub(sim.model.Snapshot.Time).Seconds())
			sim.clock.after(max(1, min(info.GraceSeconds(), left)), event{pod: pod, gone: true})
		}
	default:
		pod.State = model.PodUnready
		sim.scheduler.LoadRunning(pod)
		if info.Health == model.Healthy {
			sim.setReady(pod, true)
		} else {
			sim.start(pod)
		}
	}
}

// Replace has a pod's owner make its replacement.
func (sim *simulation) Replace(pod *model.Pod) {
	info := pod.Info
	next := &model.Pod{Info: info, Class: info.NextClass, Workload: pod.Workload, Budgets: pod.Budgets}
	if pod.Class != info.NextClass {
		next.Budgets = info.NextClass.Budgets
	}
	if info.MigrationBytes > 0 && pod.Active() {
		next.Source = pod.Node
	}
	switch {
	case info.ReplacementFails == model.Certain:
		next.NeverReady = true
	case info.ReplacementFails == model.Possible && pod.NeverReady:
		// A StatefulSet's pod keeps its volumes, so its replacement usually fails in the same way.
		next.NeverReady = sim.strategy.GoesWrong() || info.Owner.StatefulSet != nil && !sim.strategy.LargestFirst
	}
	pod.Replaced, sim.state.Current[info.Index] = true, next
	sim.create(next)
}

// create passes a new pod through its controller and admission to the scheduler. If either holds it, it stays PodNotCreated.
func (sim *simulation) create(pod *model.Pod) {
	o := pod.Info.Owner
	switch {
	case pod.Class.Refusal != nil:
	case sim.unreadyLowerOrdinal(pod) != nil:
		sim.awaitingSibling[o] = append(sim.awaitingSibling[o], pod)
	case sim.quotas.exceeded(pod.Class) != nil:
		scope := pod.Class.QuotaScope()
		sim.awaitingQuota[scope] = append(sim.awaitingQuota[scope], pod)
	default:
		pod.State = model.PodPending
		sim.quotas.charge(pod, 1)
		sim.evictions.CountPod(pod, 1)
		sim.scheduler.Enqueue(pod)
	}
}

// unreadyLowerOrdinal returns the pod that an ordered StatefulSet waits for before it creates this one.
func (sim *simulation) unreadyLowerOrdinal(pod *model.Pod) *model.Pod {
	if first := sim.firstUnready(pod.Info.Owner); first != nil && first.Info.Ordinal < pod.Info.Ordinal {
		return first
	}
	return nil
}

// firstUnready returns the lowest pod of an ordered StatefulSet that is not ready, or nil.
func (sim *simulation) firstUnready(o *model.Owner) *model.Pod {
	for _, info := range o.InOrder {
		if pod := sim.state.Current[info.Index]; pod.State != model.PodReady {
			return pod
		}
	}
	return nil
}

// retryCreation tries again to create the pods that wait under a key. waitsOn picks those that create would put back there.
func retryCreation[K comparable](sim *simulation, waiting map[K][]*model.Pod, key K, waitsOn func(*model.Pod) bool) {
	pods := waiting[key]
	delete(waiting, key)
	sim.strategy.Order(pods)
	pods = slices.DeleteFunc(pods, func(pod *model.Pod) bool {
		if waitsOn(pod) {
			return false
		}
		sim.create(pod)
		return true
	})
	if len(pods) > 0 {
		waiting[key] = pods
	}
}

// Bind puts a pod on the node that the scheduler chose.
func (sim *simulation) Bind(pod *model.Pod, n int) {
	pod.Node, pod.State = sim.model.Nodes[n], model.PodUnready
	sim.state.PodsOn[n] = append(sim.state.PodsOn[n], pod)
	sim.scheduler.PodBound(pod)
	if pod.CannotStart = sim.model.WhyCannotStart(pod); pod.CannotStart != nil {
		pod.NeverReady = true
	}
	sim.start(pod)
	sim.recorder.recordBinding(pod)
}

func (sim *simulation) start(pod *model.Pod) {
	if pod.NeverReady || !sim.state.Up.Has(pod.Node.Index) {
		return
	}
	seconds := sim.strategy.Duration(startupSeconds) + pod.Info.RecoverySeconds
	if pod.Source != nil {
		seconds = sim.migrations.book(pod, sim.clock.now, seconds) - sim.clock.now
	}
	sim.clock.after(seconds, event{pod: pod})
}

func (sim *simulation) becomeReady(pod *model.Pod) {
	if pod.State == model.PodUnready && sim.state.Up.Has(pod.Node.Index) {
		sim.setReady(pod, true)
		if o := pod.Info.Owner; sim.awaitingSibling[o] != nil {
			first := sim.firstUnready(o)
			retryCreation(sim, sim.awaitingSibling, o, func(pod *model.Pod) bool { return first != nil && first.Info.Ordinal < pod.Info.Ordinal })
		}
	}
}

func (sim *simulation) setReady(pod *model.Pod, isReady bool) {
	if isReady == (pod.State == model.PodReady) {
		return
	}
	delta := -1
	pod.State = model.PodUnready
	if isReady {
		pod.State, delta = model.PodReady, 1
	}
	sim.evictions.CountReady(pod, delta)
	sim.recorder.recordReadiness(pod, delta)
}

// terminate starts the grace period of a bound pod, whatever its budget says.
func (sim *simulation) terminate(pod *model.Pod) {
	sim.recorder.recordEviction(pod)
	sim.setReady(pod, false)
	pod.State = model.PodTerminating
	sim.scheduler.PodTerminating(pod)
	if !pod.Replaced && pod.Info.Owner.Replaces == model.ReplaceAtOnce {
		sim.Replace(pod)
	}
	seconds := pod.Info.GraceSeconds()
	if sim.state.Current[pod.Info.Index].Source == pod.Node {
		seconds = min(seconds, emptyLauncherSeconds)
	}
	sim.clock.after(sim.strategy.Duration(seconds), event{pod: pod, gone: true})
	if o := pod.Info.Owner; o.FailsOnEviction {
		for _, info := range o.Pods {
			if sibling := sim.state.Current[info.Index]; sibling.Active() {
				sim.terminate(sibling)
			}
		}
	}
}

// deletePod removes a pod that has stopped, and frees what it held.
func (sim *simulation) deletePod(pod *model.Pod) {
	if pod.State == model.PodGone {
		return
	}
	n, info := pod.Node.Index, pod.Info
	if pod.State == model.PodTerminating {
		sim.scheduler.PodDeleted(pod)
		if !pod.Original || info.Health != model.Stuck {
			sim.quotas.charge(pod, -1)
		}
	}
	pod.State = model.PodGone
	sim.evictions.CountPod(pod, -1)
	i := slices.Index(sim.state.PodsOn[n], pod)
	sim.state.PodsOn[n] = slices.Delete(sim.state.PodsOn[n], i, i+1)
	if !pod.Replaced && info.Owner.Replaces == model.ReplaceWhenGone {
		sim.Replace(pod)
	}
	overQuota := func(pod *model.Pod) bool {
		return sim.quotas.exceeded(pod.Class) != nil && sim.unreadyLowerOrdinal(pod) == nil
	}
	retryCreation(sim, sim.awaitingQuota, info.Namespace, overQuota)
	if len(pod.Class.Charges) > 0 && sim.awaitingQuota[""] != nil {
		retryCreation(sim, sim.awaitingQuota, "", overQuota)
	}
	if pod.Update != nil {
		sim.release(pod.Update)
	}
}

// Preempt deletes a pod at once, to make room for one of higher priority.
func (sim *simulation) Preempt(victim *model.Pod) {
	// If an earlier victim failed its Job, this pod is terminating already.
	if victim.Active() {
		sim.terminate(victim)
	}
	sim.deletePod(victim)
}
