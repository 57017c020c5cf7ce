package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/flightgate/internal/kube"
)

// heartbeatMinutes is how often a kubelet reports a status that has not changed.
const heartbeatMinutes = 5

// step is one thing that MCO, a kubelet or a controller would do.
type step func(context.Context) error

// render gives the worker pool a new config, and returns the time just before the pool named it.
func (s *server) render(ctx context.Context, next config) (time.Time, error) {
	if err := s.put(ctx, next.object()); err != nil {
		return time.Time{}, err
	}
	client, named := s.MachineConfig.MachineconfigurationV1().MachineConfigPools(), time.Now()
	patch := fmt.Appendf(nil, `{"spec":{"configuration":{"name":%q}}}`, next.Name())
	pool, err := client.Patch(ctx, next.Pool, types.MergePatchType, patch, metav1.PatchOptions{})
	if err != nil {
		return named, err
	}
	patch = fmt.Appendf(nil, `{"status":{"observedGeneration":%d,"updatedMachineCount":0,"readyMachineCount":0}}`, pool.Generation)
	_, err = client.Patch(ctx, next.Pool, types.MergePatchType, patch, metav1.PatchOptions{}, "status")
	return named, err
}

// churn takes one minute, in which a fifth of the nodes report their status, and one worker is drained and updated.
func (s *server) churn(ctx context.Context, worker *node, to config) error {
	var heartbeats []step
	for _, n := range s.nodes[:len(s.nodes)/heartbeatMinutes] {
		heartbeats = append(heartbeats, func(ctx context.Context) error { return s.put(ctx, n.object()) })
	}
	series := [][]step{heartbeats, s.update(worker, to)}
	// The last seconds are quiet, so that what the last step sets off is counted too.
	const ticks, busyTicks = 60, 50
	started := time.Now()
	for tick := range ticks {
		for _, steps := range series {
			due := func(tick int) int { return min(tick, busyTicks) * len(steps) / busyTicks }
			for _, do := range steps[due(tick):due(tick+1)] {
				if err := do(ctx); err != nil {
					return err
				}
			}
		}
		if err := kube.Sleep(ctx, time.Until(started.Add(time.Duration(tick+1)*time.Second))); err != nil {
			return err
		}
	}
	return nil
}

// update cordons a worker, moves its pods, and gives it the config.
func (s *server) update(worker *node, to config) []step {
	steps := []step{func(ctx context.Context) error {
		worker.Desired = to.Name()
		return s.put(ctx, worker.object())
	}}
	// This one is in the same zone, and has no replica of the same workloads.
	spare := s.workers()[(slices.Index(s.workers(), worker)+2*zones)%len(s.workers())]
	for _, w := range s.workloads {
		if replica := slices.Index(w.hosts, worker); replica >= 0 && w.serves() {
			steps = append(steps, func(ctx context.Context) error { return s.move(ctx, w, replica, spare) })
		}
	}
	return append(steps, func(ctx context.Context) error { return s.finish(ctx, worker, to) })
}

func (s *server) finish(ctx context.Context, worker *node, to config) error {
	worker.Current, worker.Desired = to.Name(), to.Name()
	return s.put(ctx, worker.object())
}

// move makes the writes of an eviction. The old pod is marked, stopped and removed. The new one is created, bound,
// started and ready. What counts the pods changes twice. Each write has the object's final content.
func (s *server) move(ctx context.Context, w *workload, replica int, to *node) error {
	old := w.pod(replica)
	w.hosts[replica] = to
	fresh := w.pod(replica)
	stopping := eventOn(old.Self, old, event{"kubelet", "Killing", "Stopping container " + w.Name})
	writes := [][]object{{old, stopping}, {old}, w.followers(), {fresh}, {fresh}, {fresh}, startEvents(fresh), {fresh}, w.followers()}
	if w.Is("StatefulSet") {
		writes = append(writes, storageOf(fresh))
	}
	const beforeRemoval = 2
	for i, objects := range writes {
		if i == beforeRemoval {
			if err := s.remove(ctx, old); err != nil {
				return err
			}
		}
		if err := s.put(ctx, objects...); err != nil {
			return err
		}
	}
	return nil
}
