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
	"example.com/flightgate/internal/control/rollout"
)

// leader is one replica's time as the leader.
type leader struct {
	*Guard
	// attempt is the rollout that is running, if any. There is one at a time.
	attempt *attempt
	// tried holds each pool's last attempt.
	tried map[string]lastAttempt
	// said holds the last remark on each subject, so that none is repeated.
	said  map[string]string
	known []string
}

type attempt struct {
	pool  string
	stop  context.CancelCauseFunc
	ended chan struct{}
}

type lastAttempt struct {
	// on is what the attempt met. When that changes, the next need not wait.
	on string
	at time.Time
}

func (g *Guard) lead(ctx context.Context) {
	g.Runner.Logf("leading")
	g.metrics.leader.Set(1)
	t := &leader{Guard: g, tried: map[string]lastAttempt{}, said: map[string]string{}}
	ticker := time.NewTicker(g.Runner.Poll)
	defer ticker.Stop()
	for ctx.Err() == nil {
		err := t.reconcile(ctx)
		if message := fmt.Sprint(err); t.changed("error", message) && err != nil && ctx.Err() == nil {
			g.Runner.Logf("%s", message)
		}
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
	t.halt(context.Cause(ctx))
	g.metrics.leader.Set(0)
	g.metrics.unreachable.Store(false)
	for _, pool := range t.known {
		g.metrics.forget(pool)
	}
}

func (t *leader) reconcile(ctx context.Context) error {
	t.reap()
	view, err := t.Runner.Gates.Look(ctx)
	t.metrics.unreachable.Store(err != nil)
	if err != nil {
		return err
	}
	t.metrics.standingDown.Set(flag(view.Upgrading()))
	if view.Upgrading() {
		t.halt(errors.New("a cluster upgrade has begun"))
	} else if !t.inWindow() {
		t.halt(errors.New("the maintenance window has ended"))
	}
	var held, optedIn []string
	for _, pool := range view.Pools() {
		if pool.Config.Labels[Label] == "true" {
			optedIn = append(optedIn, pool.Name)
		}
		holds, poolErr := t.reconcilePool(ctx, view, pool)
		if err = errors.Join(err, poolErr); holds {
			held = append(held, pool.Name)
		}
	}
	for _, pool := range t.known {
		if !slices.Contains(optedIn, pool) {
			t.metrics.forget(pool)
		}
	}
	t.known = optedIn
	if t.attempt != nil || !t.inWindow() || len(held) == 0 {
		return err
	}
	return errors.Join(err, t.startNext(ctx, view, held))
}

// reconcilePool sets one pool's gate as it should be at rest, and reports whether guard looks after the pool.
func (t *leader) reconcilePool(ctx context.Context, view *gate.View, pool *cluster.Pool) (bool, error) {
	g := view.Gate(gate.Pool(pool.Name))
	if pool.Config.Labels[Label] != "true" {
		return false, t.releaseUnguarded(ctx, pool, g)
	}
	why := refusal(view.Snapshot, pool)
	t.observe(ctx, pool, g, why)
	if why != "" {
		return false, t.releaseUnguarded(ctx, pool, g)
	}
	if view.Upgrading() {
		return false, t.standDown(ctx, g)
	}
	if t.attempt != nil && t.attempt.pool == pool.Name {
		return true, nil
	}
	if g.State == gate.Released && g.PendingNodes > 0 {
		if upgrading, err := t.takesUpgrade(ctx, pool); upgrading || err != nil {
			return false, err
		}
	}
	atRest := func(g gate.Gate) (gate.Gate, error) {
		// A gate that somebody has opened on a checked config stays open until that has rolled.
		if g.State == gate.Closed && g.Paused || g.State == gate.Open && g.Owner != t.Runner.Gates.Owner && g.PendingNodes > 0 && !g.Stale() {
			return g, nil
		}
		return t.Runner.Gates.Close(gate.Detail{Reason: gate.GuardReason})(g)
	}
	var err error
	if wanted, _ := atRest(g); wanted != g || g.Forced() && g.ForcedUntil.IsZero() {
		_, _, err = t.Runner.Gates.Move(ctx, g, atRest)
	}
	return true, err
}

// takesUpgrade reports whether a pool is still on its way to the release that the control plane has reached.
func (t *leader) takesUpgrade(ctx context.Context, pool *cluster.Pool) (bool, error) {
	ran, err := t.Runner.Gates.ReleaseOf(ctx, pool.Config.Status.Configuration.Name)
	if err != nil {
		return false, err
	}
	target, err := t.Runner.Gates.ReleaseOf(ctx, pool.Target())
	return ran != "" && ran != target, err
}

func (t *leader) standDown(ctx context.Context, g gate.Gate) error {
	if !t.Runner.Gates.MayRelease(g) {
		return nil
	}
	t.Runner.Logf("standing down for the cluster upgrade")
	_, _, err := t.Runner.Gates.Move(ctx, g, t.Runner.Gates.Release(gate.Revision{}, "guard stands down for a cluster upgrade"))
	return err
}

// releaseUnguarded releases a pool that guard no longer looks after, unless that would reboot its nodes unchecked.
func (t *leader) releaseUnguarded(ctx context.Context, pool *cluster.Pool, g gate.Gate) error {
	if !t.Runner.Gates.MayRelease(g) || t.attempt != nil && t.attempt.pool == pool.Name {
		return nil
	}
	if g.PausedByGate && g.PendingNodes > 0 {
		if t.changed("kept "+pool.Name, fmt.Sprint(gate.RevisionOf(pool))) {
			t.Runner.Logf("pool %s is no longer guarded, but stays closed on its pending change: `flightgate rollout --pool %[1]s`", pool.Name)
		}
		return nil
	}
	_, _, err := t.Runner.Gates.Move(ctx, g, t.Runner.Gates.Release(gate.RevisionOf(pool), "the pool is no longer guarded"))
	return err
}

func (t *leader) observe(ctx context.Context, pool *cluster.Pool, g gate.Gate, refused string) {
	t.metrics.closed.WithLabelValues(pool.Name).Set(flag(g.State == gate.Closed))
	t.metrics.refused.WithLabelValues(pool.Name).Set(flag(refused != ""))
	if t.changed("refused "+pool.Name, refused) && refused != "" {
		t.warn(ctx, g, "GuardRefused", fmt.Sprintf("guard does not hold %s: %s", g, refused))
	}
	// MCO dates the change, so a new leader does not start counting again.
	var waited time.Duration
	if updated := pool.Condition(mcfgv1.MachineConfigPoolUpdated); g.State == gate.Closed && !g.Held && g.PendingNodes > 0 && updated.Status == corev1.ConditionFalse {
		waited = max(0, time.Since(updated.LastTransitionTime.Time))
	}
	t.metrics.heldFor.WithLabelValues(pool.Name).Set(waited.Seconds())
	// An Event lives for a few hours, so it is left again each time as long has passed.
	if periods := waited / t.AlertAfter; periods > 0 && t.changed("held "+pool.Name, fmt.Sprint(pool.Target(), int64(waited/max(t.AlertAfter, time.Hour)))) {
		t.warn(ctx, g, "ChangeHeld", fmt.Sprintf("a change to %s has been held for %s: %s", g, checks.Duration(waited), g.Reason))
	}
}

func (t *leader) warn(ctx context.Context, g gate.Gate, reason, message string) {
	t.Runner.Logf("%s", message)
	t.Runner.Gates.Event(ctx, g, corev1.EventTypeWarning, reason, message)
}

func (t *leader) changed(subject, remark string) bool {
	news := t.said[subject] != remark
	t.said[subject] = remark
	return news
}

func (t *leader) inWindow() bool {
	now := time.Now().In(t.Zone)
	return len(t.Windows) == 0 || slices.ContainsFunc(t.Windows, func(w Window) bool { return w.Contains(now) })
}

// startNext resumes guard's unfinished rollout, or else starts on the first pool that has a change waiting.
func (t *leader) startNext(ctx context.Context, view *gate.View, held []string) error {
	unfinished, err := t.Runner.Unfinished(ctx)
	if err != nil {
		return err
	}
	resuming := len(unfinished) == 1 && slices.Contains(held, unfinished[0])
	if resuming {
		held = unfinished
	}
	for _, g := range view.OfPools(held) {
		name := g.Object.Name
		waiting := g.State == gate.Closed && g.Owner == t.Runner.Gates.Owner && g.PendingNodes > 0
		on := fmt.Sprint(gate.RevisionOf(view.Pool(name)), g.Forced())
		if last := t.tried[name]; !waiting && !resuming || last.on == on && time.Since(last.at) < t.Retry {
			continue
		}
		t.tried[name] = lastAttempt{on: on}
		t.start(ctx, name)
		break
	}
	return nil
}

func (t *leader) start(ctx context.Context, pool string) {
	ctx, stop := context.WithCancelCause(ctx)
	running := &attempt{pool: pool, stop: stop, ended: make(chan struct{})}
	t.attempt = running
	t.Runner.Logf("pool %s has a change waiting", pool)
	go func() {
		defer close(running.ended)
		defer stop(nil)
		result, err := t.Runner.Run(ctx, rollout.Request{Pools: []string{pool}, Stepwise: t.Stepwise})
		verdict := result.Verdict
		if errors.Is(err, gate.ErrRefused) {
			verdict = checks.NoGo
		} else if err != nil {
			verdict = checks.Incomplete
		}
		if verdict != "" {
			t.metrics.rollouts.WithLabelValues(string(verdict)).Inc()
		}
		t.Ended(result, err)
	}()
}

// reap notes that the running attempt has ended, if it has.
func (t *leader) reap() {
	if t.attempt == nil {
		return
	}
	select {
	case <-t.attempt.ended:
		t.tried[t.attempt.pool] = lastAttempt{on: t.tried[t.attempt.pool].on, at: time.Now()}
		t.attempt = nil
	default:
	}
}

// halt ends the running attempt, which closes its gate.
func (t *leader) halt(why error) {
	if t.attempt != nil {
		t.attempt.stop(why)
		<-t.attempt.ended
		t.reap()
	}
}
