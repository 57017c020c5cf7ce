package guard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/mco"
)

// leader is the state of a replica while it leads.
type leader struct {
	*Guard
	gates *gate.Client
	// attempt is the rollout that is running, if any. There is one at a time.
	attempt *attempt
	// tried holds each pool's last attempt.
	tried map[string]lastAttempt
	// said holds the last message on each subject, so that none is repeated.
	said map[string]string
	// labelled names the pools that have metrics.
	labelled []string
}

func (g *Guard) lead(ctx context.Context) {
	g.Runner.Logf("leading")
	g.metrics.leader.Set(1)
	l := &leader{Guard: g, gates: g.Runner.Gates, tried: map[string]lastAttempt{}, said: map[string]string{}}
	closeStale := func(view *gate.View) { l.closeStale(ctx, view) }
	for ctx.Err() == nil {
		var view *gate.View
		var err error
		l.collect()
		l.gates.Attend(closeStale, func() { view, err = l.gates.Look(ctx) })
		l.metrics.unreachable.Store(err != nil)
		if err == nil {
			err = l.reconcile(ctx, view)
		}
		if l.changed("error", fmt.Sprint(err)) && err != nil && ctx.Err() == nil {
			g.Runner.Logf("%v", err)
		}
		_ = l.gates.Wait(ctx, g.Runner.Poll, view, closeStale) // It fails only when ctx ends.
	}
	l.halt(context.Cause(ctx))
	g.metrics.leader.Set(0)
	g.metrics.unreachable.Store(false)
	l.keepMetricsOf(nil)
}

// closeStale closes a guarded pool's gate as soon as it stands open on a new rendered config. A failure is left to reconcile.
func (l *leader) closeStale(ctx context.Context, view *gate.View) {
	stale := func(g gate.Gate) bool { return g.State == gate.Open && g.Stale() && !g.Forced() }
	for _, pool := range view.Pools() {
		g := view.Gate(gate.Pool(pool.Name))
		if !stale(g) || pool.Config.Labels[Label] != "true" || l.isRolling(pool) || refusal(view.Snapshot, pool) != "" {
			continue
		}
		_, _, _ = l.gates.Move(ctx, g, func(g gate.Gate) (gate.Gate, error) {
			if !stale(g) {
				return g, nil
			}
			return l.gates.Close(gate.Detail{Reason: gate.GuardReason})(g)
		})
	}
}

func (l *leader) reconcile(ctx context.Context, view *gate.View) (err error) {
	upgrading := mco.UpgradeInProgress(view.ClusterVersion())
	l.metrics.standingDown.Set(flag(upgrading))
	if l.changed("upgrade", fmt.Sprint(upgrading)) && upgrading {
		l.Runner.Logf("a cluster upgrade is in progress: the pools stay closed, and are checked and rolled once the control plane is done")
	}
	if upgrading {
		l.haltRollout(errors.New("a cluster upgrade has begun"))
	} else if !l.inWindow() {
		l.haltRollout(errors.New("the maintenance window has ended"))
	}
	var rollable, labelled []string
	for _, pool := range view.Pools() {
		if pool.Config.Labels[Label] == "true" {
			labelled = append(labelled, pool.Name)
		}
		guarded, poolErr := l.reconcilePool(ctx, view, pool)
		err = errors.Join(err, poolErr)
		if guarded && !upgrading && l.inWindow() && l.mayRoll(ctx, view, pool) {
			rollable = append(rollable, pool.Name)
		}
	}
	l.keepMetricsOf(labelled)
	if l.attempt != nil {
		return err
	}
	return errors.Join(err, l.startNext(ctx, view, rollable))
}

func (l *leader) keepMetricsOf(pools []string) {
	for _, pool := range l.labelled {
		if !slices.Contains(pools, pool) {
			l.metrics.forget(pool)
		}
	}
	l.labelled = pools
}

// reconcilePool sets one pool's gate as it should be at rest, and reports whether guard looks after the pool.
func (l *leader) reconcilePool(ctx context.Context, view *gate.View, pool *cluster.Pool) (bool, error) {
	g := view.Gate(gate.Pool(pool.Name))
	if pool.Config.Labels[Label] != "true" {
		return false, l.releaseUnguarded(ctx, pool, g)
	}
	why := refusal(view.Snapshot, pool)
	l.observe(ctx, pool, g, why)
	if why != "" {
		return false, l.releaseUnguarded(ctx, pool, g)
	}
	// The gate of a pool that is rolling is the attempt's to move, but a force by hand still gets its expiry.
	atRest := func(g gate.Gate) (gate.Gate, error) {
		// A gate that somebody has opened on a checked config stays open until that has rolled.
		rolling := g.State == gate.Open && g.Owner != l.gates.Owner && g.PendingNodes > 0 && !g.Stale()
		if g.State == gate.Closed && g.Paused || rolling || l.isRolling(pool) {
			return g, nil
		}
		return l.gates.Close(gate.Detail{Reason: gate.GuardReason})(g)
	}
	wanted, _ := atRest(g) // Close cannot fail.
	needsExpiry := g.Forced() && g.ForcedUntil.IsZero()
	if wanted == g && !needsExpiry {
		return true, nil
	}
	_, _, err := l.gates.Move(ctx, g, atRest)
	return true, err
}

// mayRoll reports whether a pool's pending change is guard's to roll, and says so once if it is not.
func (l *leader) mayRoll(ctx context.Context, view *gate.View, pool *cluster.Pool) bool {
	g := view.Gate(gate.Pool(pool.Name))
	var why string
	switch {
	case g.PendingNodes == 0 || g.State != gate.Closed:
	case g.Owner != l.gates.Owner:
		why = "it is held by " + g.Holder()
	case betweenEUSHops(view.ClusterVersion(), pool):
		why = "the cluster is between the hops of an EUS upgrade"
	}
	if l.changed("left "+pool.Name, why) && why != "" {
		l.warn(ctx, g, "GuardYields", fmt.Sprintf("guard leaves the change to %s alone, since %s: `flightgate rollout --pool %s` checks and rolls it", g, why, pool.Name))
	}
	return why == ""
}

// releaseUnguarded releases a pool that guard no longer looks after, unless that would reboot its nodes unchecked.
func (l *leader) releaseUnguarded(ctx context.Context, pool *cluster.Pool, g gate.Gate) error {
	if !l.gates.MayRelease(g) || l.isRolling(pool) {
		return nil
	}
	if g.PausedByGate && g.PendingNodes > 0 {
		if l.changed("kept "+pool.Name, fmt.Sprint(gate.RevisionOf(pool))) {
			l.Runner.Logf("pool %s is no longer guarded, but stays closed on its pending change: `flightgate rollout --pool %[1]s`", pool.Name)
		}
		return nil
	}
	_, _, err := l.gates.Move(ctx, g, l.gates.Release(gate.RevisionOf(pool), "the pool is no longer guarded"))
	return err
}

func (l *leader) observe(ctx context.Context, pool *cluster.Pool, g gate.Gate, refused string) {
	l.metrics.closed.WithLabelValues(pool.Name).Set(flag(g.State == gate.Closed))
	l.metrics.refused.WithLabelValues(pool.Name).Set(flag(refused != ""))
	if l.changed("refused "+pool.Name, refused) && refused != "" {
		l.warn(ctx, g, "GuardRefused", fmt.Sprintf("guard does not hold %s: %s", g, refused))
	}
	// MCO dates the change, so a new leader does not start counting again.
	var waited time.Duration
	updated := pool.Condition(mcfgv1.MachineConfigPoolUpdated)
	if g.State == gate.Closed && !g.Held && g.PendingNodes > 0 && updated.Status == corev1.ConditionFalse {
		waited = max(0, time.Since(updated.LastTransitionTime.Time))
	}
	l.metrics.heldFor.WithLabelValues(pool.Name).Set(waited.Seconds())
	// An Event expires after a few hours, so it is repeated.
	repetition := int64(waited / max(l.AlertAfter, time.Hour))
	if waited >= l.AlertAfter && l.changed("held "+pool.Name, fmt.Sprint(pool.Target(), repetition)) {
		l.warn(ctx, g, "ChangeHeld", fmt.Sprintf("a change to %s has been held for %s: %s", g, checks.Duration(waited), g.Reason))
	}
}

func (l *leader) warn(ctx context.Context, g gate.Gate, reason, message string) {
	l.Runner.Logf("%s", message)
	l.gates.Event(ctx, g, corev1.EventTypeWarning, reason, message)
}

// changed remembers the message on a subject, and reports whether it differs from the last.
func (l *leader) changed(subject, message string) bool {
	differs := l.said[subject] != message
	l.said[subject] = message
	return differs
}

func (l *leader) inWindow() bool {
	now := time.Now().In(l.Zone)
	return len(l.Windows) == 0 || slices.ContainsFunc(l.Windows, func(w Window) bool { return w.Contains(now) })
}
