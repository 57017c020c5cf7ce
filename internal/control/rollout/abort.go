package rollout

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
)

func (r *run) beginAbort(ctx context.Context, view *gate.View, stored *record) error {
	if stored == nil {
		r.result.Step, r.result.Message = Done, "no rollout is unfinished"
		scope := checks.Scope{Pools: r.request.Pools}
		return r.releaseOwn(ctx, view, awaited(view, scope))
	}
	otherPools := len(r.request.Pools) > 0 && len(without(r.request.Pools, stored.Pools)) == len(r.request.Pools)
	if otherPools || r.request.To != "" && r.request.To != stored.To {
		return gate.Refusef("the unfinished rollout is another: %s", stored)
	}
	if stored.Step == Held || stored.To != "" && r.accepted(view, stored.To) {
		return gate.Refusef("OpenShift cannot take back an upgrade that it has accepted: mend what blocks it and run `%s`, or hold the workers with `flightgate gate close`", stored)
	}
	if !stored.Aborting {
		stored.Aborting, stored.Step, stored.Deadline = true, Close, time.Time{}
		stored.Awaited = nil
		if len(stored.bulk.Priors) > 0 {
			stored.Awaited = targets(view, stored.Pools)
			for name, rendered := range stored.Awaited {
				if rendered == stored.Ran[name] {
					delete(stored.Awaited, name)
				}
			}
		}
	} else if stored.Step == Check {
		stored.Step = Render // The user may have reverted the change since.
	}
	r.request.To, r.request.HoldWorkers = stored.To, len(stored.Held) > 0
	if r.Gates.DryRun {
		for _, was := range stored.bulk.Priors {
			if was.Content == nil {
				r.did(was.Object, "deleted")
			} else {
				r.did(was.Object, "restored")
			}
		}
	}
	return r.resume(ctx, view, stored)
}

// checkAbort opens the way only if some node has to go back.
func (r *run) checkAbort(view *gate.View, pending bool) (Step, error) {
	touched := false
	for _, g := range view.OfPools(r.record.Pools) {
		pool := view.Pool(g.Object.Name)
		touched = touched || slices.ContainsFunc(pool.Nodes, func(node *corev1.Node) bool {
			desired := cluster.ConfigOf(node).Desired
			// Without files, a rollout on the same rendered config is one of the layered image.
			newImage := len(r.record.bulk.Priors) == 0 && pool.Layered() && pool.Targeted(node)
			return desired != "" && desired != r.record.Ran[pool.Name] || newImage
		})
	}
	switch restored := len(r.record.bulk.Priors) > 0; {
	case r.record.Back || restored && touched && pending:
		r.record.Back = true
		return Roll, nil
	case touched && !restored:
		return "", gate.Refusef("this rollout applied no files, so it has none to restore: revert the change where it was made, and run --abort again")
	}
	return Finish, nil
}

// rollBack asks no check. It stops, with the gates open, only when the nodes that are left need a person.
func (r *run) rollBack(ctx context.Context, view *gate.View) (Step, error) {
	var still standstill
	for {
		if r.moved(view) {
			return Render, r.hold(ctx, view, uncheckedChange)
		}
		gates := view.OfPools(r.record.Pools)
		if err := r.stillOurs(gates); err != nil {
			return "", err
		}
		closed := slices.DeleteFunc(gates, func(g gate.Gate) bool { return g.State != gate.Closed || g.PendingNodes == 0 })
		if err := r.openChecked(ctx, closed, "the way back"); err != nil {
			return "", err
		}
		now := survey(view, r.record.Pools, r.RebootGrace)
		if now.arrived {
			r.result.Recovery = nil
			return Postflight, nil
		}
		r.advise(recovery(view, r.record.Pools))
		moving := now.line != r.lastProgress || len(r.result.Recovery) == 0 || expectsProgress(view, now)
		r.progress(now.line)
		if still.exceeds(r.Settle, moving) {
			return "", gate.Refusef("the way back is open, but MCO cannot take %s along it: follow the recovery steps, and run the same command",
				checks.Count(len(r.result.Recovery), "node"))
		}
		var err error
		if view, err = r.next(ctx, r.Poll); err != nil {
			return "", err
		}
	}
}

func (r *run) advise(steps []string) {
	for _, step := range without(steps, r.result.Recovery) {
		for line := range strings.Lines(step) {
			r.Logf("%s", strings.TrimSpace(line))
		}
	}
	r.result.Recovery = steps
}

// recovery says what to do for each node that MCO will not choose: it passes over any that is unready.
func recovery(view *gate.View, pools []string) (steps []string) {
	for _, g := range view.OfPools(pools) {
		pool := view.Pool(g.Object.Name)
		for _, node := range pool.Pending() {
			config, why := cluster.ConfigOf(node), cluster.Unready(node)
			if why == "" || config.Updating() && (config.Desired == pool.Target() || cluster.NodeReady(node)) {
				continue
			}
			ref := cluster.NodeRef(node.Name)
			step := checks.Advise(fmt.Sprintf("%s %s, so MCO will not choose it. Send it back by hand:", node.Name, why),
				checks.CommandOn("annotate", ref, "--overwrite", mcoGroup+"/desiredConfig="+pool.Target()))
			if cluster.NodeCondition(node, corev1.NodeReady).Status != corev1.ConditionFalse && !cluster.NodeReady(node) {
				step += "\n" + checks.Advise("It does not answer. If it does not come up, use its console to undo the change (after a kernel argument or an OS update, boot the previous entry), or replace the machine.")
			}
			steps = append(steps, step)
		}
	}
	return steps
}

func nodeUp(view *gate.View, name string) bool {
	return cluster.NodeReady(cluster.Nodes.Get(view.Snapshot, "", name))
}
