package rehearsal

import (
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/rolloutplan"
)

// recorder writes down what happens. Only the likeliest simulation is detailed: the others keep just which workloads went down.
type recorder struct {
	model    *model.Model
	state    *model.State
	clock    *clock
	progress *progress
	outcome  *outcome

	detailed bool
	// readyPods counts each workload's ready pods. openOutages holds a workload's outage while that count is 0.
	readyPods   []int32
	openOutages map[*model.Workload]*Outage
	outages     []*Outage

	evictions  []*Eviction
	evictionOf map[*model.PodInfo]*Eviction
	moveOf     map[*model.PodInfo]move
}

// move locates a pod's latest entry in the plan.
type move struct {
	update *model.NodeUpdate
	index  int
}

func newRecorder(sim *simulation, detailed bool) *recorder {
	m := sim.model
	return &recorder{
		model: m, state: sim.state, clock: &sim.clock, progress: &sim.progress, outcome: &sim.outcome,
		detailed: detailed, readyPods: make([]int32, len(m.Workloads)), openOutages: map[*model.Workload]*Outage{},
		evictionOf: map[*model.PodInfo]*Eviction{}, moveOf: map[*model.PodInfo]move{},
	}
}

func (rec *recorder) recordEviction(pod *model.Pod) {
	info := pod.Info
	if !rec.detailed || info.SkipsDrain {
		return
	}
	if update := pod.Update; update != nil {
		rec.moveOf[info] = move{update, len(update.Moves)}
		update.Moves = append(update.Moves, rolloutplan.Move{Pod: info.Ref().Path()})
	}
	if pod.Original && info.Health != model.Missing {
		e := &Eviction{Pod: info.Pod, Workload: pod.Workload.Ref, At: rec.clock.now, Budgeted: len(pod.Budgets) > 0, Unmodelled: info.NextClass.Unmodelled}
		e.Confined = rec.model.Confined(info.NextClass)
		rec.evictionOf[info] = e
		rec.evictions = append(rec.evictions, e)
	}
	// A migration's target is ready before its source leaves.
	if target := rec.state.Current[info.Index]; target != pod && target.State == model.PodReady {
		rec.recordBinding(target)
		if e := rec.evictionOf[info]; e != nil {
			e.Fate, e.Back = Migrates, rec.clock.now
		}
	}
}

// recordLeftover notes a pod that had finished or been deleted before the drain.
func (rec *recorder) recordLeftover(pod *model.Pod) {
	info := pod.Info
	if rec.detailed && pod.Original && (info.Health == model.Finished || info.DeletionTimestamp != nil) {
		rec.evictions = append(rec.evictions, &Eviction{Pod: info.Pod, Workload: pod.Workload.Ref, Fate: Finished, At: rec.clock.now})
	}
}

// recordBinding notes that a pod has a node that is up.
func (rec *recorder) recordBinding(pod *model.Pod) {
	if !rec.detailed || pod.Info.SkipsDrain {
		return
	}
	outage := rec.openOutages[pod.Workload]
	if outage != nil && outage.Batches == 0 && rec.sinceReturn(outage.Start, pod) {
		outage.Batches = (rec.progress.started[outage.queue.Index]-1)/outage.queue.Width + 2 - outage.firstBatch
	}
	moved, known := rec.moveOf[pod.Info]
	if known && moved.update.Moves[moved.index].To == "" {
		moved.update.Moves[moved.index].To = pod.Node.Name
	}
	if e := rec.evictionOf[pod.Info]; e != nil && e.To == "" {
		e.To = pod.Node.Name
		if e.To == e.Pod.Spec.NodeName || rec.sinceReturn(e.At, pod) {
			e.Fate = Waits
		}
	}
}

// sinceReturn reports whether a pod has had to wait, since the given time, for its node to come back.
func (rec *recorder) sinceReturn(since int, pod *model.Pod) bool {
	update := rec.state.Updates[pod.Node.Index]
	return update != nil && update.End == rec.clock.now && rec.clock.now > since+pod.Info.GraceSeconds()
}

func (rec *recorder) recordReadiness(pod *model.Pod, delta int) {
	w, info := pod.Workload, pod.Info
	if info.SkipsDrain {
		return
	}
	rec.readyPods[w.Index] += int32(delta)
	if e := rec.evictionOf[info]; e != nil && e.Back == 0 && delta > 0 {
		e.Back = rec.clock.now
	}
	rec.outcome.lost[w.Index] = rec.readyPods[w.Index] == 0
	outage := rec.openOutages[w]
	switch {
	case delta > 0 && outage != nil:
		outage.End, outage.Endless = rec.clock.now, false
		delete(rec.openOutages, w)
	case delta < 0 && rec.readyPods[w.Index] == 0:
		rec.outcome.down[w.Index] = true
		if rec.detailed {
			rec.beginOutage(pod)
		}
	}
}

func (rec *recorder) beginOutage(pod *model.Pod) {
	// A pod that is preempted can be on a node that does not roll.
	queue := pod.Node.Queue
	if queue == nil {
		queue = rec.model.Queues[0]
	}
	outage := &Outage{
		Outage:   rolloutplan.Outage{Workload: pod.Workload.Ref, Node: pod.Node.Name, Start: rec.clock.now, Endless: true},
		expected: Expendable(pod.Info.Pod), workload: pod.Workload, queue: queue, firstBatch: (rec.progress.started[queue.Index]-1)/queue.Width + 1,
	}
	rec.openOutages[pod.Workload] = outage
	rec.outages = append(rec.outages, outage)
}
