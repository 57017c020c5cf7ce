package rollout

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/status"
)

// Together these name a drain's pod within a minute, and leave some seconds for the read.
const (
	slowDrain        = 30 * time.Second
	progressInterval = 15 * time.Second
	progressTimeout  = time.Minute
)

// Progress tells what the nodes of a run are doing. It reads beside the driver, so it neither waits for the checks nor delays a gate.
type Progress struct {
	Read func(context.Context, []cluster.Kind) (*cluster.Snapshot, error)
	Logf func(format string, args ...any)
	// Show, if set, is given each status, and nil at the end of a run. Estimate then gives its times.
	Show     func(*status.Status)
	Estimate status.Estimator

	// wanted holds the policy's settings while there is something to tell, and is nil otherwise: reading every pod is costly.
	wanted atomic.Pointer[checks.Settings]
	// said holds the slow drains of the last status.
	said []string
}

// observed is called by the driver's goroutine.
func (p *Progress) observed(observed *machine.Cluster, settings checks.Settings) {
	drains := func(pool machine.Pool) bool {
		return slices.ContainsFunc(pool.Nodes, func(node machine.Node) bool { return node.Draining() })
	}
	if p.Show != nil || slices.ContainsFunc(observed.Pools, drains) {
		p.wanted.Store(&settings)
	} else {
		p.wanted.Store(nil)
	}
}

func (p *Progress) start(ctx context.Context, interval time.Duration) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
				p.update(ctx)
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
		p.wanted.Store(nil)
		if p.Show != nil {
			p.Show(nil)
		}
	}
}

func (p *Progress) update(ctx context.Context) {
	settings := p.wanted.Load()
	if settings == nil {
		p.said = nil
		return
	}
	ctx, cancel := context.WithTimeout(ctx, progressTimeout)
	defer cancel()
	snapshot, err := p.Read(ctx, status.Kinds(p.Estimate.Kinds...))
	if err != nil || ctx.Err() != nil {
		return // The driver reports a cluster that does not answer.
	}
	now := status.Of(snapshot, *settings)
	slow := now.SlowDrains(slowDrain)
	for _, line := range slow {
		if !slices.Contains(p.said, line) {
			p.Logf("%s", line)
		}
	}
	p.said = slow
	if p.Show != nil {
		now.AddTimes(ctx, p.Estimate, snapshot, *settings)
		p.Show(now)
	}
}
