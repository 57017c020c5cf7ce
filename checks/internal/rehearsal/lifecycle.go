package rehearsal

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	"example.com/flightgate/checks/internal/rehearsal/model"
	"example.com/flightgate/cluster"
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
	for _, pod := range sim.state.Current {
		switch {
		case pod.Info.Health == model.Missing:
			pod.NeverReady = pod.Info.ReplacementFails == model.Certain
			sim.create(pod)
		// The pod has been Pending for long although it fits in the model, so something that is not modelled blocks it.
		case pod.Info.Health == model.Unscheduled && sim.scheduler.FitsSomewhere(pod):
			pod.NeverReady = true
			sim.scheduler.Dequeue(pod)
		}
	}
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
		sim.awaitingQuota[o.Ref.Namespace] = append(sim.awaitingQuota[o.Ref.Namespace], pod)
	default:
		pod.State = model.PodPending
		sim.quotas.charge(pod, 1)
		sim.evictions.CountPod(pod, 1)
		sim.scheduler.Enqueue(pod)
	}
}

// unreadyLowerOrdinal returns the pod that an ordered StatefulSet waits for before it creates this one.
func (sim *simulation) unreadyLowerOrdinal(pod *model.Pod) *model.Pod {
	o := pod.Info.Owner
	if o.StatefulSet == nil || o.StatefulSet.Spec.PodManagementPolicy == appsv1.ParallelPodManagement {
		return nil
	}
	var lowest *model.Pod
	for _, info := range o.Pods {
		lower := sim.state.Current[info.Index]
		if info.Ordinal < pod.Info.Ordinal && lower.State != model.PodReady && info.Health != model.Finished &&
			(lowest == nil || info.Ordinal < lowest.Info.Ordinal) {
			lowest = lower
		}
	}
	return lowest
}

// createAll retries the creation of the pods that wait under a key.
func createAll[K comparable](sim *simulation, waiting map[K][]*model.Pod, key K) {
	if pods := waiting[key]; pods != nil {
		delete(waiting, key)
		sim.strategy.Order(pods)
		for _, pod := range pods {
			sim.create(pod)
		}
	}
}

// Bind puts a pod on the node that the scheduler chose.
func (sim *simulation) Bind(pod *model.Pod, n int) {
	pod.Node, pod.State = sim.model.Nodes[n], model.PodUnready
	sim.state.PodsOn[n] = append(sim.state.PodsOn[n], pod)
	sim.scheduler.PodBound(pod)
	sim.start(pod)
	sim.recorder.recordBinding(pod)
}

func (sim *simulation) start(pod *model.Pod) {
	if !pod.NeverReady && sim.state.Up.Has(pod.Node.Index) {
		sim.clock.after(sim.strategy.Duration(startupSeconds), event{pod: pod})
	}
}

func (sim *simulation) becomeReady(pod *model.Pod) {
	if pod.State == model.PodUnready && sim.state.Up.Has(pod.Node.Index) {
		sim.setReady(pod, true)
		createAll(sim, sim.awaitingSibling, pod.Info.Owner)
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
	sim.clock.after(sim.strategy.Duration(pod.Info.GraceSeconds()), event{pod: pod, gone: true})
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
	createAll(sim, sim.awaitingQuota, info.Namespace)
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
