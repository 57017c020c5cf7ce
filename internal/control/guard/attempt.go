package guard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout"
)

// attempt is one run of the rollout driver.
type attempt struct {
	// pool is "" for a run that only closes the gates of a dead one.
	pool  string
	stop  context.CancelCauseFunc
	ended chan struct{}
}

type lastAttempt struct {
	// circumstances is what the attempt met. When that changes, the next need not wait.
	circumstances string
	ended         time.Time
}

// startNext closes the gates of a run that has died, or resumes guard's unfinished rollout, or else starts on the first
// pool that has a change waiting. The first needs no label and no window.
func (l *leader) startNext(ctx context.Context, view *gate.View, rollable []string) error {
	record, err := l.Runner.Record(ctx)
	if err != nil {
		return err
	}
	unwatched, err := l.Runner.Unwatched(ctx, view, record)
	if unwatched {
		l.start(ctx, "", rollout.Request{CloseOnly: true, Judging: l.Judging})
		return nil
	}
	resuming := record.Unfinished() && record.Owner == l.gates.Owner && len(record.Named) == 1 && slices.Contains(rollable, record.Named[0])
	if resuming {
		rollable = record.Named
	}
	for _, g := range view.OfPools(rollable) {
		name := g.Object.Name
		waiting := g.State == gate.Closed && g.Owner == l.gates.Owner && g.PendingNodes > 0
		circumstances, last := fmt.Sprint(gate.RevisionOf(view.Pool(name)), g.Forced()), l.tried[name]
		if !waiting && !resuming || last.circumstances == circumstances && time.Since(last.ended) < l.Retry {
			continue
		}
		l.tried[name] = lastAttempt{circumstances: circumstances}
		l.Runner.Logf("pool %s has a change waiting", name)
		l.start(ctx, name, rollout.Request{Pools: []string{name}, Pace: l.Pace, Judging: l.Judging, Given: []string{"step"}})
		break
	}
	return err
}

func (l *leader) start(ctx context.Context, pool string, request rollout.Request) {
	ctx, stop := context.WithCancelCause(ctx)
	running := &attempt{pool: pool, stop: stop, ended: make(chan struct{})}
	l.attempt = running
	go func() {
		defer close(running.ended)
		defer stop(nil)
		result, err := l.Runner.Run(ctx, request)
		verdict := result.Verdict
		if errors.Is(err, gate.ErrRefused) {
			verdict = checks.NoGo
		} else if err != nil {
			verdict = checks.Incomplete
		}
		if verdict != "" && !request.CloseOnly {
			l.metrics.rollouts.WithLabelValues(string(verdict)).Inc()
		}
		l.Ended(result, err)
	}()
}

func (l *leader) isRolling(pool *cluster.Pool) bool {
	return l.attempt != nil && (l.attempt.pool == pool.Name || l.Runner.Drives(pool.Name))
}

// collect notes that the running attempt has ended, if it has.
func (l *leader) collect() {
	if l.attempt == nil {
		return
	}
	select {
	case <-l.attempt.ended:
		l.tried[l.attempt.pool] = lastAttempt{circumstances: l.tried[l.attempt.pool].circumstances, ended: time.Now()}
		l.attempt = nil
	default:
	}
}

// haltRollout is halt, but lets the closing of a dead run's gates finish.
func (l *leader) haltRollout(why error) {
	if l.attempt != nil && l.attempt.pool != "" {
		l.halt(why)
	}
}

// halt ends the running attempt, which closes its gate.
func (l *leader) halt(why error) {
	if l.attempt != nil {
		l.attempt.stop(why)
		<-l.attempt.ended
		l.collect()
	}
}
